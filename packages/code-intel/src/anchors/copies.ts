import type { Print } from './fingerprint.js';
import { layoutOf, openEnd, preambleStart } from './layout.js';
import { nearest, type Lines, type Range } from './lines.js';

/** Bounds the work in a file that repeats one line without end. */
export const maxCopies = (print: Print): number => Math.max(4, Math.min(200, Math.floor(100_000 / print.count)));

const SCOPE_FIT = 2;
export const FULL_FIT = SCOPE_FIT + 2;

/** Which parts of the anchored code's surroundings a range has. */
export function surroundings(lines: Lines, print: Print, { start, end }: Range) {
  const layout = layoutOf(lines);
  const scope = layout.scopes[start] === print.scope;
  const before = layout.before[start] === print.before;
  const after = layout.after[end] === print.after;
  return { scope, before, after, fit: Number(scope) * SCOPE_FIT + Number(before) + Number(after) };
}

/** Whether the anchored code starts here. A function that gained a last line or a decorator is not the same code. */
export function isCopy(lines: Lines, print: Print, start: number): boolean {
  const range = { start, end: start + print.count - 1 };
  if (start < 0 || range.end >= lines.count || lines.hash(start + print.headOffset) !== print.head) return false;
  const hashes = lines.hashes.subarray(start, range.end + 1);
  return (
    print.marks.every((mark) => hashes.includes(mark)) &&
    lines.shape(range) === print.shape &&
    (!print.isClosed || openEnd(lines, range) === range.end) &&
    (!print.isBare || preambleStart(lines, start, false) === start)
  );
}

/** Every exact copy of the anchored code, in the file's order. */
export function findCopies(lines: Lines, print: Print, near: number): Range[] {
  return nearest(lines.hashes, print.head, near, maxCopies(print))
    .map((head) => head - print.headOffset)
    .filter((start) => isCopy(lines, print, start))
    .sort((a, b) => a - b)
    .map((start) => ({ start, end: start + print.count - 1 }));
}
