import { Markdown } from '@mariozechner/pi-tui';
import { printable } from '../terminal/text.js';
import { markdownTheme, wrap, wrapPainted } from './theme.js';

/** Parsing some Markdown takes time that grows faster than its length, so a longer block shows as it is written. */
const MAX_PARSED_LENGTH = 20_000;
const UNWRAPPED_WIDTH = 1000;
const PREVIEWED_TAIL = 4000;

/** Cuts at the blank lines that no block spans. No text to come can change any part but the last. */
function splitBlocks(text: string): string[] {
  const starts = [0];
  let fence = '';
  let afterBlank = false;
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    if (afterBlank && !fence && /^\S/.test(line)) starts.push(index);
    const mark = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (mark && !fence) fence = mark;
    else if (mark?.startsWith(fence) && line.trim() === mark) fence = '';
    afterBlank = line.trim() === '';
  }
  return starts.map((start, index) => text.slice(start, starts[index + 1]));
}

function renderBlock(block: string, width: number): string[] {
  if (block.length > MAX_PARSED_LENGTH) return wrap(block, width);
  const markdown = new Markdown(printable(block), 0, 0, markdownTheme);
  if (!/^ *([-*+]|\d+\.) /m.test(block) || /^ *\|/m.test(block)) return markdown.render(width);
  // pi-tui wraps a list's item back to the margin, so it is given room not to, unless a table needs the true width.
  return markdown.render(UNWRAPPED_WIDTH).flatMap((row) => wrapPainted(row.trimEnd(), width));
}

/** A message of the model's, which goes to the scrollback block by block as it streams. */
export class MarkdownStream {
  #unsettled = '';
  #received = 0;
  #begun = false;

  append(delta: string): void {
    this.#unsettled += delta;
    this.#received += delta.length;
  }

  /** The rows of the blocks that have settled since the last call. */
  takeSettled(width: number): string[] {
    const blocks = splitBlocks(this.#unsettled);
    this.#unsettled = blocks.pop() ?? '';
    return blocks.flatMap((block) => {
      const rows = this.#render(block, width);
      this.#begun ||= rows.length > 0;
      return rows;
    });
  }

  /** The remaining rows, given the whole message. */
  finish(text: string, width: number): string[] {
    this.append(text.slice(this.#received));
    return [...this.takeSettled(width), ...this.#render(this.#unsettled, width)];
  }

  /** The block that is still being written. */
  preview(width: number): string[] {
    const text = this.#unsettled;
    return this.#render(text.length > MAX_PARSED_LENGTH ? text.slice(-PREVIEWED_TAIL) : text, width);
  }

  #render(source: string, width: number): string[] {
    const text = source.replace(/^\n+/, '').trimEnd();
    if (!text) return [];
    const rows = renderBlock(text, width - 2);
    return ['', ...rows.map((row, index) => `${index === 0 && !this.#begun ? '• ' : '  '}${row}`.trimEnd())];
  }
}
