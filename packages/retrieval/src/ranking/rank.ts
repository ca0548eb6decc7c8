import type { Corpus, IndexedFile } from '../engine/corpus.js';
import { nameStems } from '../indexing/paths.js';
import { rarity } from './bm25.js';
import { Evidence } from './evidence.js';
import { resolveMentions, type Mentioned } from './mentions.js';
import { PassageScorer } from './passages.js';
import { matchPaths } from './path-matches.js';
import { parseQuery, type Query } from './query.js';

export interface RankedFile {
  file: IndexedFile;
  score: number;
  /** The query is its path, or part of it. */
  byPath: boolean;
  /** The score of each of its chunks. */
  passages: number[];
  /** A line of it that the query names. */
  line: number | undefined;
}

export interface Ranking {
  /** In no order. */
  files: RankedFile[];
  directories: Map<string, number>;
  words: Map<string, number>;
}

/** Enough for the longest page of results. */
const FINALISTS = 50;
const LENDING_TESTS = 5;

/** Scores every file as a whole, and then the best of them by their passages too. */
export function rank(corpus: Corpus, text: string, allowed: Set<number> | undefined): Ranking {
  const query = parseQuery(text);
  const { weights } = query;
  const evidence = new Evidence(corpus, query);
  const mentioned = resolveMentions(corpus, query.mentions);
  const paths = matchPaths(corpus, text, allowed);

  const priors = new Float64Array(corpus.files.length);
  for (const file of corpus.files)
    if (file && (allowed?.has(file.id) ?? true)) priors[file.id] = weights[file.record.role];
  const { sums, names } = sumSignals(corpus, query, evidence, mentioned, priors);

  // Until its name is looked at, a file has the benefit of the doubt.
  const hopes = sums.map((sum, id) => priors[id]! * (sum + weights.wholeName * names[id]!));
  for (const [id, fit] of paths.files) hopes[id]! += fit;
  const finalists = bestOf(corpus, hopes, FINALISTS);

  const scorer = new PassageScorer(corpus, evidence.probes);
  const scored = finalists.map((file) => {
    const passages = scorer.score(file);
    return { file, passages, best: passages.reduce((a, b) => Math.max(a, b)) };
  });
  const bestPassage = Math.max(...scored.map(({ file, best }) => best * priors[file.id]!)) || 1;
  const files = scored.map(({ file, passages, best }): RankedFile => {
    const { id } = file;
    const wholeName = names[id]! > 0 ? names[id]! * shareOfName(file, query) : 0;
    const sum = sums[id]! + weights.passage * (best / bestPassage) + weights.wholeName * wholeName;
    const fit = paths.files.get(id) ?? 0;
    const line = fit > 0 ? (paths.line ?? 1) : mentioned.get(id)?.line;
    return { file, score: fit + priors[id]! * sum, byPath: fit > 0, passages, line };
  });
  return { files, directories: paths.directories, words: evidence.words };
}

/** Weighs the signals that need no look inside a file. `names` is one of them alone, from 0 to 1. */
function sumSignals(
  corpus: Corpus,
  { weights, terms, symbols }: Query,
  evidence: Evidence,
  mentioned: Map<number, Mentioned>,
  priors: Float64Array,
): { sums: Float64Array; names: Float64Array } {
  // A signal is measured against the best file's. A name or a symbol must also be worth one rare term to count fully.
  const unitOf = (values: Float64Array, least = 0): number => {
    for (let id = 0; id < values.length; id++) least = Math.max(least, values[id]! * priors[id]!);
    return least || 1;
  };
  const rarest = rarity(1, corpus.fileCount);
  const rareTerm = rarest * Math.max(0, ...[...terms.values()].map(({ weight }) => weight));
  const nameUnit = unitOf(evidence.name, rareTerm);

  const sums = new Float64Array(priors.length);
  const add = (values: Float64Array, scale: number): void => {
    for (let id = 0; id < values.length; id++) sums[id]! += values[id]! * scale;
  };
  add(evidence.text, weights.text / unitOf(evidence.text));
  add(evidence.defined, weights.defined / unitOf(evidence.defined));
  add(evidence.symbol, weights.symbol / unitOf(evidence.symbol, rarest * Math.max(1, ...symbols.values())));
  add(evidence.name, weights.name / nameUnit);
  add(evidence.folder, weights.folder / unitOf(evidence.folder, rareTerm));
  for (const [id, { strength }] of mentioned) sums[id]! += weights.mention * strength;
  for (const [id, strength] of testedFiles(corpus, evidence.text))
    if (sums[id]! > 0) sums[id]! += weights.tested * strength;
  return { sums, names: evidence.name.map((value) => value / nameUnit) };
}

/** People describe code as its tests use it. So `test_parser.py`, if among the best matches, speaks for `parser.py`. */
function testedFiles(corpus: Corpus, text: Float64Array): Map<number, number> {
  const tested = new Map<number, number>();
  const best = bestOf(corpus, text, LENDING_TESTS * 2);
  for (const { id, record } of best.filter((file) => file.record.role === 'test').slice(0, LENDING_TESTS)) {
    const subject = nameStems(record.path)
      .filter((stem) => stem !== 'test' && stem !== 'spec')
      .join('');
    for (const file of corpus.filesWith('name', subject)) {
      if (file.record.role !== 'source' || tested.has(file.id) || nameStems(file.record.path).join('') !== subject)
        continue;
      tested.set(file.id, text[id]! / text[best[0]!.id]!);
    }
  }
  return tested;
}

/** How much of a file's name the query has: "stream handler" is all of `StreamHandler`, and half of `StreamReader`. */
function shareOfName({ record }: IndexedFile, { terms }: Query): number {
  const stems = nameStems(record.path);
  return terms.has(stems.join('')) ? 1 : stems.filter((stem) => terms.has(stem)).length / (stems.length || 1);
}

/** The files with the highest scores above 0, best first. */
function bestOf(corpus: Corpus, scores: Float64Array, count: number): IndexedFile[] {
  const best: IndexedFile[] = [];
  const beats = (a: IndexedFile, b: IndexedFile): boolean =>
    scores[a.id]! > scores[b.id]! || (scores[a.id] === scores[b.id] && a.record.path < b.record.path);
  let least = Number.MIN_VALUE;
  for (let id = 0; id < scores.length; id++) {
    const file = scores[id]! >= least ? corpus.files[id] : undefined;
    if (!file) continue;
    let at = best.length;
    while (at > 0 && beats(file, best[at - 1]!)) at--;
    best.splice(at, 0, file);
    if (best.length > count) least = scores[best.pop()!.id]!;
  }
  return best;
}
