import type { Corpus, IndexedFile } from '../engine/corpus.js';
import { ROLES } from '../indexing/paths.js';
import { rarity } from './bm25.js';
import { Evidence } from './evidence.js';
import { resolveMentions } from './mentions.js';
import { PassageScorer, type Passages } from './passages.js';
import { matchPaths } from './path-matches.js';
import { parseQuery, type Query } from './query.js';
import { addScaled, bestOf, lookUp, multiply, unitOf, type Signal } from './signals.js';

export interface RankedFile {
  file: IndexedFile;
  score: number;
  /** The query is its path, or part of it. */
  byPath: boolean;
  passages: Passages['toShow'];
  /** A line of it that the query names. */
  line: number | undefined;
}

export interface Ranking {
  /** In no order. */
  files: RankedFile[];
  directories: Map<string, number>;
  words: Map<string, number>;
}

export interface Scope {
  /** How many results are wanted. */
  limit: number;
  /** The ids of the files to search, if not all. */
  allowed: Set<number> | undefined;
}

/** How many more files than were asked for get their passages scored. */
const SPARE_FINALISTS = 20;
const LENDING_FILES = 10;

/** Scores every file as a whole, and then the best of them by their passages too. */
export function rank(corpus: Corpus, text: string, { limit, allowed }: Scope): Ranking {
  const query = parseQuery(text);
  const { weights } = query;
  const evidence = new Evidence(corpus, query);
  const mentioned = resolveMentions(corpus, query.mentions);
  const paths = matchPaths(corpus, text, allowed);

  const priors = lookUp(
    ROLES.map((role) => weights[role]),
    corpus.roles,
  );
  if (allowed) for (let id = 0; id < priors.length; id++) if (!allowed.has(id)) priors[id] = 0;
  const { sums, nameUnit } = sumSignals(corpus, query, evidence, priors);
  for (const [id, { strength }] of mentioned) sums[id]! += weights.mention * strength;

  // Until its name is looked at, a file has the benefit of the doubt.
  const hopes = sums.slice();
  addScaled(hopes, evidence.name, weights.wholeName / nameUnit);
  multiply(hopes, priors);
  paths.files.forEach((fit, id) => (hopes[id]! += fit));

  const scorer = new PassageScorer(corpus, evidence.probes);
  const finalists = bestOf(corpus, hopes, limit + SPARE_FINALISTS).map((file) => ({
    file,
    passages: scorer.score(file),
  }));
  const passageUnit = Math.max(...finalists.map(({ file, passages }) => passages.score * priors[file.id]!)) || 1;
  const files = finalists.map(({ file, passages }): RankedFile => {
    const { id } = file;
    const passage = passages.score / passageUnit;
    const name = evidence.name[id]! / nameUnit;
    const wholeName = name > 0 ? name * shareOfName(file, query) : 0;
    const sum = sums[id]! + weights.passage * passage + weights.wholeName * wholeName;
    const fit = paths.files.get(id) ?? 0;
    const line = fit > 0 ? paths.line : mentioned.get(id)?.line;
    return { file, score: fit + priors[id]! * sum, byPath: fit > 0, passages: passages.toShow, line };
  });
  return { files, directories: paths.directories, words: evidence.words };
}

/** Weighs what the postings say of each file as a whole. */
function sumSignals(
  corpus: Corpus,
  { weights, terms, symbols }: Query,
  { text, defined, symbol, name, folder }: Evidence,
  priors: Signal,
): { sums: Signal; nameUnit: number } {
  // A signal is measured against the best file's. A path or a symbol must also be worth one rare term to count fully.
  const rarest = rarity(1, corpus.fileCount);
  const rareTerm = rarest * Math.max(0, ...[...terms.values()].map(({ weight }) => weight));
  const nameUnit = unitOf(name, priors, rareTerm);

  const sums = new Float64Array(priors.length);
  addScaled(sums, text, weights.text / unitOf(text, priors));
  addScaled(sums, defined, weights.defined / unitOf(defined, priors));
  addScaled(sums, symbol, weights.symbol / unitOf(symbol, priors, rarest * Math.max(1, ...symbols.values())));
  addScaled(sums, name, weights.name / nameUnit);
  addScaled(sums, folder, weights.folder / unitOf(folder, priors, rareTerm));
  for (const [id, strength] of testedFiles(corpus, text)) if (sums[id]! > 0) sums[id]! += weights.tested * strength;
  return { sums, nameUnit };
}

/** People describe code as its tests use it. So `test_parser.py`, if among the best matches, speaks for `parser.py`. */
function testedFiles(corpus: Corpus, text: Signal): Map<number, number> {
  const tested = new Map<number, number>();
  const best = bestOf(corpus, text, LENDING_FILES);
  for (const test of best.filter((file) => file.record.role === 'test')) {
    const subject = test.record.nameStems.filter((stem) => stem !== 'test' && stem !== 'spec').join('');
    for (const { id, record } of corpus.filesWith('name', subject)) {
      const isSubject = record.role === 'source' && record.nameStems.join('') === subject;
      if (isSubject && !tested.has(id)) tested.set(id, text[test.id]! / text[best[0]!.id]!);
    }
  }
  return tested;
}

/** How much of a file's name the query has: "stream handler" is all of `StreamHandler`, and half of `StreamReader`. */
function shareOfName({ record: { nameStems } }: IndexedFile, { terms }: Query): number {
  return terms.has(nameStems.join(''))
    ? 1
    : nameStems.filter((stem) => terms.has(stem)).length / (nameStems.length || 1);
}
