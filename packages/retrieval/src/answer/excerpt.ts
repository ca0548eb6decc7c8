import type { Passage } from '../indexing/chunk-reader.js';
import { foldText } from '../text/words.js';

export const MAX_LINES = 24;
const MAX_CHARACTERS = 1600;
const MAX_LINE_LENGTH = 240;
const MAX_WORDS = 24;
const FOCUS_WORTH = 1e9;
/** What follows a match explains it more often than what comes before, so a match in the last lines counts less. */
const LATE_LINES = 6;

export interface Excerpt {
  lineStart: number;
  lineEnd: number;
  excerpt: string;
}

/** A line of a chunk, from 0: one to start at, or one to show whatever the words. */
export interface Focus {
  from?: number | undefined;
  around?: number;
}

/** Picks, from the text of a chunk, the lines that hold most of a query. */
export class Excerpter {
  readonly #words: { word: string; worth: number }[];

  /** But for its last vowel a stem is the start of its word, so a plain search for it is enough here. */
  constructor(words: Map<string, number>) {
    this.#words = [...words]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_WORDS)
      .map(([stem, worth]) => ({ word: stem.replace(/(?<=[aeou])i$/, 'y').replace(/(?<=.{4})[ei]$/, ''), worth }));
  }

  cut({ text, line: firstLine, lastLine }: Passage, { from, around }: Focus): Excerpt {
    const lines = text
      .trimEnd()
      .split(/\r?\n/)
      .map((line) => (line.length > MAX_LINE_LENGTH ? this.#shorten(line) : line));
    const whole = from === undefined ? lines.join('\n') : '';
    let start = from ?? 0;
    if (from === undefined && (lines.length > MAX_LINES || whole.length >= MAX_CHARACTERS)) {
      const worths = around === undefined ? this.#worthsOf(whole) : lines.map(() => 0);
      if (around !== undefined) worths[Math.min(around, lines.length - 1)] = FOCUS_WORTH;
      start = bestStart(lines, worths);
    }
    while (start < lines.length - 1 && lines[start]!.trim() === '') start++;
    let end = endOfWindow(lines, start);
    while (end > start + 1 && lines[end - 1]!.trim() === '') end--;
    const excerpt = lines.slice(start, end).join('\n');
    return {
      lineStart: Math.min(firstLine + start, lastLine),
      lineEnd: Math.min(firstLine + end - 1, lastLine),
      excerpt,
    };
  }

  /** For each line. */
  #worthsOf(text: string): number[] {
    const folded = foldText(text);
    const lines = folded.split('\n');
    const totals = lines.map(() => 0);
    // Going from one place of a word to its next is several times quicker than trying each word on each line.
    for (const { word, worth } of this.#words) {
      let [line, end] = [0, lines[0]!.length];
      for (let at = folded.indexOf(word); at >= 0; at = end < folded.length ? folded.indexOf(word, end + 1) : -1) {
        while (at > end) end += lines[++line]!.length + 1;
        totals[line]! += worth;
      }
    }
    // Words that stand together say more than the same words apart.
    return totals.map((total) => total * total);
  }

  /** Keeps the part of a long line that has its most telling word. */
  #shorten(line: string): string {
    const folded = foldText(line);
    const at = this.#words.map(({ word }) => folded.indexOf(word)).find((index) => index >= 0) ?? 0;
    const start = Math.max(0, Math.min(at - MAX_LINE_LENGTH / 3, line.length - MAX_LINE_LENGTH));
    const end = start + MAX_LINE_LENGTH;
    const part = line.slice(start, end).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, '');
    return `${start > 0 ? '…' : ''}${part}${end < line.length ? '…' : ''}`;
  }
}

function endOfWindow(lines: string[], start: number): number {
  const last = Math.min(lines.length, start + MAX_LINES);
  let end = start;
  for (let room = MAX_CHARACTERS; end < last && lines[end]!.length < room; end++) room -= lines[end]!.length + 1;
  return end;
}

/** The earliest of the windows that are worth most. */
function bestStart(lines: string[], worths: number[]): number {
  let best = 0;
  let most = 0;
  for (let start = 0; start < lines.length; start++) {
    let worth = 0;
    for (let at = start, end = endOfWindow(lines, start); at < end; at++)
      worth += at - start < MAX_LINES - LATE_LINES ? worths[at]! : worths[at]! / 2;
    // A chunk most often starts with what it defines.
    if (start === 0) worth *= 1.5;
    if (worth > most) [best, most] = [start, worth];
  }
  return best;
}
