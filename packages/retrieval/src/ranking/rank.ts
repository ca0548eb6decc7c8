import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { ROLES } from '../indexing/paths.js';
import { rarity } from './bm25.js';
import { Evidence } from './evidence.js';
import { type Mentioned, resolveMentions } from './mentions.js';
import { MAX_PASSAGES, PassageScorer, type Passages } from './passages.js';
import { parseQuery, type Query } from './query.js';
import type { Question } from './question.js';
import { askedByQuote } from './quotes.js';
import { addScaled, bestOf, lookUp, multiply, unitOf, type Signal } from './signals.js';

export interface RankedFile {
  file: IndexedFile;
  score: number;
  /** The query is its path, or part of it. */
  byPath: boolean;
  passages: Passages['toShow'];
  /** A line of it that the query names or quotes. */
  line: number | undefined;
}

export interface Ranking {
  /** Best first. Ties go by path, so that the order in which files were indexed never shows. */
  files: RankedFile[];
  /** The query's words, each with what it is worth in this corpus. */
  words: Map<string, number>;
  /** The symbols that a short query clearly names. */
  names: string[];
}

/** A chunk that is near the query in meaning. */
export interface Neighbour {
  file: IndexedFile;
  chunk: number;
  similarity: number;
}

/** How many more files than were asked for get their passages scored. */
const SPARE_FINALISTS = 20;
const LENDING_FILES = 10;
/** More than any sum of signals. */
const SURE_HOPE = 10;

/** Scores every file as a whole, and then the best of them by their passages too. */
export function rank(
  corpus: Corpus,
  { text, limit, allowed, nearby, paths, exact }: Question,
  neighbours: Neighbour[],
  quotes: Map<number, Mentioned>,
): Ranking {
  const query = parseQuery(text, !paths.isBareWord && paths.files.size > 0);
  const { weights } = query;
  const evidence = new Evidence(corpus, query);
  const mentioned = resolveMentions(corpus, query.mentions);
  const near = nearness(neighbours);

  const priors = lookUp(
    ROLES.map((role) => weights[role]),
    corpus.roles,
  );
  if (allowed) for (let id = 0; id < priors.length; id++) if (!allowed.has(id)) priors[id] = 0;
  if (nearby) for (let id = 0; id < priors.length; id++) if (!nearby.has(id)) priors[id]! *= weights.elsewhere;
  for (const id of askedByQuote(corpus, text, quotes)) priors[id] = 1;
  const { sums, nameUnit } = sumSignals(corpus, query, evidence, priors);
  for (const [id, { strength }] of mentioned) sums[id]! += weights.mention * strength;
  for (const [id, { strength }] of quotes) sums[id]! += weights.quote * strength;
  // Signals are measured against the best file's, however poor that is. So the less words find, the more meaning counts.
  const shortfall = near.size > 0 ? evidence.fullText / unitOf(evidence.text, priors) : 1;
  const doubt = Math.min(weights.doubt, Math.max(1, shortfall) ** 2);
  for (const [id, [nearest]] of near) sums[id]! += weights.meaning * doubt * nearest!.merit;

  // Until its name is looked at, a file has the benefit of the doubt.
  const hopes = sums.slice();
  addScaled(hopes, evidence.name, weights.wholeName / nameUnit);
  if (exact) {
    for (const id of corpus.matches('text', exact.term).ids) hopes[id]! += SURE_HOPE;
    for (const id of corpus.matches('symbol', exact.name).ids) hopes[id]! += 10 * SURE_HOPE;
  }
  multiply(hopes, priors);
  paths.files.forEach((fit, id) => (hopes[id]! += fit * (exact ? 10 * SURE_HOPE : 1)));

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
    const named = fit > 0 ? paths.line : (mentioned.get(id)?.line ?? quotes.get(id)?.line);
    const line = named !== undefined && named <= file.record.lineCount ? named : undefined;
    const toShow = fit > 0 && !paths.isBareWord ? [] : blend(passages.toShow, passage / doubt, near.get(id));
    return { file, score: fit + priors[id]! * sum, byPath: fit > 0, passages: toShow, line };
  });
  files.sort((a, b) => b.score - a.score || (a.file.record.path < b.file.record.path ? -1 : 1));
  return { files, words: evidence.words, names: query.names };
}

/** For each file by id, its neighbours, nearest first. Models differ in their scales, so merits run from 0 to 1. */
function nearness(neighbours: Neighbour[]): Map<number, Passages['toShow']> {
  const sorted = neighbours.toSorted((a, b) => b.similarity - a.similarity);
  const [most, least] = [sorted[0]?.similarity ?? 0, sorted.length > 1 ? sorted.at(-1)!.similarity : 0];
  const byFile = new Map<number, Passages['toShow']>();
  for (const { file, chunk, similarity } of sorted) {
    const merit = most > least ? (similarity - least) / (most - least) : 1;
    if (merit > 0) byFile.set(file.id, [...(byFile.get(file.id) ?? []), { chunk, merit }]);
  }
  return byFile;
}

/** A file's best passages by words and meaning together. `strength` is how well its words match, from 0 to 1. */
function blend(
  byWords: Passages['toShow'],
  strength: number,
  byMeaning: Passages['toShow'] | undefined,
): Passages['toShow'] {
  if (!byMeaning) return byWords;
  const merits = new Map(byWords.map(({ chunk, merit }) => [chunk, (strength * merit) / byWords[0]!.merit]));
  for (const { chunk, merit } of byMeaning) merits.set(chunk, (merits.get(chunk) ?? 0) + merit);
  return [...merits]
    .map(([chunk, merit]) => ({ chunk, merit }))
    .sort((a, b) => b.merit - a.merit)
    .slice(0, MAX_PASSAGES);
}

/** Weighs what the postings say of each file as a whole. */
function sumSignals(
  corpus: Corpus,
  { weights, terms, symbols }: Query,
  { text, title, defined, symbol, name, folder }: Evidence,
  priors: Signal,
): { sums: Signal; nameUnit: number } {
  // A signal is measured against the best file's. A path or a symbol must also be worth one rare term to count fully.
  const rarest = rarity(1, corpus.fileCount);
  const rareTerm = rarest * Math.max(0, ...[...terms.values()].map(({ weight }) => weight));
  const nameUnit = unitOf(name, priors, rareTerm);

  const sums = new Float64Array(priors.length);
  addScaled(sums, text, weights.text / unitOf(text, priors));
  if (weights.title > 0) addScaled(sums, title, weights.title / unitOf(title, priors));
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
