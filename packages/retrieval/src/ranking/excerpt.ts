import { foldText } from '../text/words.js';

const MAX_LINES = 24;
const MAX_CHARACTERS = 1600;
const MAX_LINE_LENGTH = 240;
const MAX_WORDS = 24;

export interface Excerpt {
  lineStart: number;
  lineEnd: number;
  excerpt: string;
}

/** Picks, from the text of a chunk, the lines that hold most of a query. */
export class Excerpter {
  readonly #words: [word: string, worth: number][];

  /** A stem is nearly always the start of its word, so a plain search for it is enough here. */
  constructor(words: Map<string, number>) {
    this.#words = [...words]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_WORDS)
      .map(([stem, worth]) => [stem.length > 4 ? stem.replace(/[ei]$/, '') : stem, worth]);
  }

  /** `focus` is a line to show, whatever the words. */
  cut(text: string, firstLine: number, focus: number | undefined): Excerpt {
    const lines = text
      .trimEnd()
      .split(/\r?\n/)
      .map((line) => this.#shorten(line));
    const worths = lines.map((line) => this.#worthOf(line));
    if (focus !== undefined) worths[Math.min(focus - firstLine, lines.length - 1)] = Number.MAX_SAFE_INTEGER;

    let best = { start: 0, end: 1, worth: -1 };
    for (let start = 0; start < lines.length; start++) {
      if (lines[start]!.trim() === '') continue;
      let [end, characters, worth] = [start, 0, 0];
      while (end < Math.min(lines.length, start + MAX_LINES) && characters + lines[end]!.length < MAX_CHARACTERS) {
        characters += lines[end]!.length + 1;
        // What follows a match explains it more often than what comes before, so a match at the very end counts less.
        worth += worths[end]! * (end - start < MAX_LINES - 6 ? 1 : 0.5);
        end++;
      }
      if (worth > best.worth) best = { start, end, worth };
    }
    while (best.end - best.start > 1 && lines[best.end - 1]!.trim() === '') best.end--;
    return {
      lineStart: firstLine + best.start,
      lineEnd: firstLine + best.end - 1,
      excerpt: lines.slice(best.start, best.end).join('\n'),
    };
  }

  #worthOf(line: string): number {
    const folded = foldText(line);
    let total = 0;
    for (const [word, worth] of this.#words) if (folded.includes(word)) total += worth;
    // Words that stand together say more than the same words apart.
    return total * total;
  }

  /** Keeps the part of a long line that has its most telling word. */
  #shorten(line: string): string {
    if (line.length <= MAX_LINE_LENGTH) return line;
    const folded = foldText(line);
    const at = this.#words.map(([word]) => folded.indexOf(word)).find((index) => index >= 0) ?? 0;
    const start = Math.max(0, Math.min(at - MAX_LINE_LENGTH / 3, line.length - MAX_LINE_LENGTH));
    const end = start + MAX_LINE_LENGTH;
    const part = line.slice(start, end).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, '');
    return `${start > 0 ? '…' : ''}${part}${end < line.length ? '…' : ''}`;
  }
}
