import { Markdown } from '@mariozechner/pi-tui';
import { printable } from '../terminal/text.js';
import { markdownTheme, wrap } from './theme.js';

/** Parsing some Markdown takes time that grows faster than its length, so a longer block shows as it is written. */
const MAX_PARSED_LENGTH = 20_000;

/** The length of the whole blocks at the start of `text`: those that no text to come can change. */
function settledLength(text: string): number {
  let settled = 0;
  let fence = '';
  let afterBlank = false;
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    if (afterBlank && !fence && /^\S/.test(line)) settled = index;
    const mark = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (mark && !fence) fence = mark;
    else if (mark?.startsWith(fence) && line.trim() === mark) fence = '';
    afterBlank = line.trim() === '';
  }
  return settled;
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
    return this.#take(settledLength(this.#unsettled), width);
  }

  /** The remaining rows, given the whole message. */
  finish(text: string, width: number): string[] {
    this.append(text.slice(this.#received));
    return [...this.takeSettled(width), ...this.#take(this.#unsettled.length, width)];
  }

  /** The block that is still being written. */
  preview(width: number): string[] {
    return this.#render(
      this.#unsettled.length > MAX_PARSED_LENGTH ? this.#unsettled.slice(-4000) : this.#unsettled,
      width,
    );
  }

  #take(length: number, width: number): string[] {
    const rows = this.#render(this.#unsettled.slice(0, length), width);
    this.#unsettled = this.#unsettled.slice(length);
    this.#begun ||= rows.length > 0;
    return rows;
  }

  #render(source: string, width: number): string[] {
    const text = source.replace(/^\n+/, '').trimEnd();
    if (!text) return [];
    const rows =
      text.length > MAX_PARSED_LENGTH
        ? wrap(text, width - 2)
        : new Markdown(printable(text), 0, 0, markdownTheme).render(width - 2);
    return ['', ...rows.map((row, index) => `${index === 0 && !this.#begun ? '• ' : '  '}${row}`.trimEnd())];
  }
}
