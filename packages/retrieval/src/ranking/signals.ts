// Loops over a value for each file. Each is a function of its own, so that V8 has compiled it within a query or two.
import type { Corpus, IndexedFile } from '../indexing/corpus.js';

/** A value for each file, by id. */
export type Signal = Float64Array;

/** The largest of `values` times `priors`, or `least`; never 0, so it is fit to divide by. */
export function unitOf(values: Signal, priors: Signal, least = 0): number {
  for (let id = 0; id < values.length; id++) if (values[id]! * priors[id]! > least) least = values[id]! * priors[id]!;
  return least || 1;
}

export function addScaled(sums: Signal, values: Signal, scale: number): void {
  for (let id = 0; id < values.length; id++) sums[id]! += values[id]! * scale;
}

export function multiply(values: Signal, factors: Signal): void {
  for (let id = 0; id < values.length; id++) values[id]! *= factors[id]!;
}

/** Each file's entry in a table. */
export function lookUp(table: number[], entries: number[]): Signal {
  const values = new Float64Array(entries.length);
  for (let id = 1; id < entries.length; id++) values[id] = table[entries[id]!]!;
  return values;
}

function idsFrom(scores: Signal, least: number): number[] {
  const ids: number[] = [];
  for (let id = 0; id < scores.length; id++) if (scores[id]! >= least) ids.push(id);
  return ids;
}

/** The `count`th highest score, or `least`. */
function threshold(scores: Signal, count: number, least: number): number {
  const top = new Float64Array(count).fill(least);
  for (let id = 0; id < scores.length; id++) {
    const score = scores[id]!;
    if (score <= top[0]!) continue;
    let at = 1;
    for (; at < count && top[at]! < score; at++) top[at - 1] = top[at]!;
    top[at - 1] = score;
  }
  return top[0]!;
}

/** The places of the highest scores, with any that tie. By default, only of those above 0. */
export const placesOfBest = (scores: Signal, count: number, least = Number.MIN_VALUE): number[] =>
  idsFrom(scores, threshold(scores, count, least));

/** The files with the highest scores above 0, best first. Ties go by path. */
export function bestOf(corpus: Corpus, scores: Signal, count: number): IndexedFile[] {
  return placesOfBest(scores, count)
    .map((id) => corpus.files[id])
    .filter((file) => file !== undefined)
    .sort((a, b) => scores[b.id]! - scores[a.id]! || (a.record.path < b.record.path ? -1 : 1))
    .slice(0, count);
}
