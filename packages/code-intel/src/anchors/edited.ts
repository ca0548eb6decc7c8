import { surroundings } from './copies.js';
import type { Print } from './fingerprint.js';
import { blockEnd, headOf, layoutOf, openEnd, preambleStart } from './layout.js';
import { nearest, type Lines, type Range } from './lines.js';

/** What may be the anchored code after an edit. */
export interface Edited {
  range: Range;
  fit: number;
  /** It has the code's name or first line. */
  isNamesake: boolean;
  /** The share of the marked lines that are in it. */
  alike: number;
  /** It is the code, even if the old text stands somewhere else. */
  isSure: boolean;
  score: number;
}

const MAX_HITS = 24;

/** The share of the head and the marks that are among these lines. */
export function likeness(hashes: Int32Array, print: Print): number {
  return [print.head, ...print.marks].filter((mark) => hashes.includes(mark)).length / (print.marks.length + 1);
}

/** The ranges that the code's first line, name, marks and old neighbours each point to. */
function candidates(lines: Lines, print: Print, near: number): Range[] {
  const { names, scopes, parents, before, after } = layoutOf(lines);
  const find = (values: Int32Array, wanted: number): number[] =>
    nearest(values, wanted, near, Infinity)
      .filter((line) => !lines.isBlank(line))
      .sort((a, b) => Number(scopes[b] === print.scope) - Number(scopes[a] === print.scope))
      .slice(0, MAX_HITS);
  const [starts, ends] = [find(before, print.before), find(after, print.after)];
  const heads = [...find(lines.hashes, print.head), ...find(names, print.name)];
  const marks = print.marks.map((mark) => find(lines.hashes, mark));

  const block = (head: number): Range => ({
    start: print.isBare || print.headOffset > 0 ? preambleStart(lines, head, print.isCommented) : head,
    end: blockEnd(lines, head),
  });
  const from = (guess: number): Range[] => {
    const start = Math.max(0, guess);
    const usual = lines.trim({ start, end: Math.min(start + print.count, lines.count) - 1 });
    const reach = start + print.count * 3 + 10;
    return [
      { ...usual, end: print.isClosed ? openEnd(lines, usual) : usual.end },
      ...ends.filter((end) => end >= start && end <= reach).map((end) => ({ start, end })),
    ];
  };
  if (print.isBlock) {
    const headAt = (start: number): number => headOf(lines, { start, end: lines.count - 1 });
    const outer = new Set([...heads, ...starts.map(headAt)]);
    for (const mark of marks.flat()) {
      for (let line = parents[mark] ?? -1; line >= 0; line = parents[line] ?? -1) outer.add(line);
    }
    // Where the block is no longer declared, whatever stands between its old neighbours may have replaced it.
    const gaps = starts.filter((start) => !heads.includes(headAt(start))).flatMap((start) => from(start).slice(1));
    return [...[...outer].map(block), ...gaps];
  }
  const guesses = marks.flatMap((hits, index) =>
    hits.map((hit) => hit - Math.floor((print.count * (index + 0.5)) / marks.length)),
  );
  const fromEnds = ends.map((end) => end - print.count + 1);
  return [...new Set([...heads.map((head) => head - print.headOffset), ...starts, ...fromEnds, ...guesses])].flatMap(
    from,
  );
}

/** Whether the lines that stood before and after the code now meet. */
function isVacated(lines: Lines, print: Print): boolean {
  const { before, after, opening } = layoutOf(lines);
  for (let line = before.indexOf(print.before); line >= 0; line = before.indexOf(print.before, line + 1)) {
    if ((after[line - 1] ?? opening) === print.after) return true;
  }
  return false;
}

/** The likeliest edited version of the code in a file, apart from its exact `copies`. */
export function findEdited(lines: Lines, print: Print, near: number, copies: Range[]): Edited | undefined {
  const { names } = layoutOf(lines);
  const vacated = isVacated(lines, print);
  let best: Edited | undefined;
  for (const range of candidates(lines, print, near)) {
    if (copies.some((copy) => copy.start <= range.end && range.start <= copy.end)) continue;
    const { scope, before, after, fit } = surroundings(lines, print, range);
    const head = headOf(lines, range);
    const size = range.end - range.start + 1;
    const alike = likeness(lines.hashes.subarray(range.start, range.end + 1), print);
    const hasName = names[head] === print.name;
    const isNamesake = lines.hash(head) === print.head || (hasName && (print.isNamed || (before && after)));
    const isAlike = alike >= 0.5 && (isNamesake || size <= print.count * 3 + 10);
    const isSure = (isNamesake && scope) || (isAlike && (before || after || hasName) && !vacated);
    const keepsPlace = (before && after) || (hasName && scope && (print.isBlock || before || after));
    const isPlausible = vacated ? isAlike && hasName : isAlike || keepsPlace;
    if (!isSure && !isPlausible) continue;
    const drift = Math.abs(Math.log(size / print.count)) / 2 + Math.abs(range.start - near) / (lines.count + near) / 4;
    const score = 3 * (Number(isSure) + Number(isNamesake) + alike) + Number(hasName) + fit - drift;
    if (!best || score > best.score) best = { range, fit, isNamesake, alike, isSure, score };
  }
  return best;
}
