import { diff3Merge } from 'node-diff3';
import { linesOf, MARKERS, trimmed } from './conflicts.js';

const MAX_BYTES = 4 << 20;

export const isMergeable = (bytes: Buffer | undefined): bytes is Buffer =>
  bytes !== undefined && bytes.length <= MAX_BYTES && !bytes.includes(0);

export interface MergedText {
  /** With markers, if there is a `clash`. */
  bytes: Buffer;
  /** `wrote` and `removed` are what our side did where the two clash. */
  clash?: { wrote: string[]; removed: string[]; separators: number };
}

/** Merges by lines, three ways. Every byte that neither side changed stays, line ends included. */
export function mergeText(base: Buffer, ours: Buffer, theirs: Buffer): MergedText {
  const [old, our, their] = [linesOf(base), linesOf(ours), linesOf(theirs)];
  // The search costs by the square of the lines that repeat, so it is given only the stretch that differs.
  const shortest = Math.min(old.length, our.length, their.length);
  const agree = (at: number): boolean => old.at(at) === our.at(at) && old.at(at) === their.at(at);
  let [head, tail] = [0, 0];
  while (head < shortest && agree(head)) head++;
  while (head + tail < shortest && agree(-1 - tail)) tail++;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);

  const eol = our[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  const ended = (lines: string[]): string => lines.join('').replace(/[^\n]$/, `$&${eol}`);
  const clashes: { a: string[]; o: string[] }[] = [];
  const parts = diff3Merge(middle(our), middle(old), middle(their)).map(({ ok = [], conflict }) => {
    if (!conflict) return ok.join('');
    clashes.push(conflict);
    return [[MARKERS.start], conflict.a, [MARKERS.middle], conflict.b, [MARKERS.end]].map(ended).join('');
  });
  const text = old.slice(0, head).join('') + parts.join('') + old.slice(old.length - tail).join('');
  const bytes = Buffer.from(text, 'latin1');
  if (clashes.length === 0) return { bytes };

  const [before, merged] = [new Set(trimmed(old)), trimmed(linesOf(bytes))];
  const kept = new Set(trimmed(our));
  return {
    bytes,
    clash: {
      wrote: trimmed(clashes.flatMap(({ a }) => a)).filter((line) => !before.has(line)),
      removed: trimmed(clashes.flatMap(({ o }) => o)).filter((line) => !kept.has(line)),
      separators: merged.filter((line) => line === MARKERS.middle).length - clashes.length,
    },
  };
}
