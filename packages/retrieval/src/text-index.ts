import { lowerBound, quickHash } from '@epiphany/protocol';
import { rarity, saturate } from './ranking/bm25.js';
import { parseQuery } from './ranking/query.js';
import { IDENTIFIER, termsOf } from './text/words.js';

/** The words of a list of texts, as hashes. It holds none of the texts, and `v8.serialize` can store it. */
export interface TextIndex {
  /** Each text's number of words. */
  lengths: Uint32Array;
  /** Ascending. */
  terms: Uint32Array;
  /** Where each term's postings start, and then where the last ends. */
  starts: Uint32Array;
  /** A text's place in the list, times 256, plus how often it has the term. */
  postings: Uint32Array;
}

const START_LENGTH = 5;
const START_WEIGHT = 0.5;

/** Stems part words that prose treats as one, such as `health` and `healthy`, so a word is also found by its start. */
const startOf = (term: string): string[] =>
  /^[a-z]+$/.test(term) && term.length >= START_LENGTH ? [`${term.slice(0, START_LENGTH)}*`] : [];
const termsWithStarts = (identifier: string): string[] =>
  termsOf(identifier).flatMap((term) => [term, ...startOf(term)]);

const MAX_RECALLED = 20_000;
const recalled = new Map<string, string[]>();

/** The same, for the words of hits, which come back query after query. */
function recalledTerms(identifier: string): string[] {
  if (recalled.size >= MAX_RECALLED) recalled.clear();
  return recalled.get(identifier) ?? recalled.set(identifier, termsWithStarts(identifier)).get(identifier)!;
}

export function indexTexts(texts: readonly string[]): TextIndex {
  const byTerm = new Map<number, number[]>();
  const byIdentifier = new Map<string, number[][]>();
  const listOf = (term: string): number[] => {
    const hash = quickHash(term);
    const list = byTerm.get(hash) ?? [];
    byTerm.set(hash, list);
    return list;
  };
  const lengths = Uint32Array.from(texts, (text, place) => {
    const identifiers = text.match(IDENTIFIER) ?? [];
    for (const identifier of identifiers) {
      let lists = byIdentifier.get(identifier);
      if (!lists) byIdentifier.set(identifier, (lists = termsWithStarts(identifier).map(listOf)));
      for (const list of lists) {
        const last = list.at(-1);
        if (last === undefined || last >>> 8 !== place) list.push(place * 256 + 1);
        else if ((last & 255) < 255) list[list.length - 1] = last + 1;
      }
    }
    return identifiers.length;
  });
  const terms = Uint32Array.from(byTerm.keys()).sort();
  const starts = new Uint32Array(terms.length + 1);
  for (const [at, term] of terms.entries()) starts[at + 1] = starts[at]! + byTerm.get(term)!.length;
  const postings = new Uint32Array(starts[terms.length]!);
  for (const [at, term] of terms.entries()) postings.set(byTerm.get(term)!, starts[at]);
  return { lengths, terms, starts, postings };
}

/**
 * Where each term's postings start and end, index after index, and how many texts have each term. The indexes lie
 * scattered in memory, so each is visited once, and a term is looked for where its evenly spread hash should be.
 */
function findTerms(indexes: readonly TextIndex[], hashes: Uint32Array): { ranges: Uint32Array; having: Uint32Array } {
  const ranges = new Uint32Array(2 * indexes.length * hashes.length);
  const having = new Uint32Array(hashes.length);
  let at = 0;
  for (const { terms, starts } of indexes) {
    const density = terms.length / 2 ** 32;
    for (let term = 0; term < hashes.length; term++, at += 2) {
      const hash = hashes[term]!;
      let place = Math.floor(hash * density);
      while (place > 0 && terms[place - 1]! >= hash) place--;
      while (place < terms.length && terms[place]! < hash) place++;
      if (place === terms.length || terms[place] !== hash) continue;
      ranges[at] = starts[place]!;
      ranges[at + 1] = starts[place + 1]!;
      having[term]! += ranges[at + 1]! - ranges[at]!;
    }
  }
  return { ranges, having };
}

/** The score of each text, index after index. */
function scoreTexts(indexes: readonly TextIndex[], count: number, ranges: Uint32Array, worths: number[]): Float32Array {
  const scores = new Float32Array(count);
  const average = indexes.reduce((sum, index) => sum + wordsIn(index), 0) / count;
  let [at, first] = [0, 0];
  for (const { lengths, postings } of indexes) {
    for (let term = 0; term < worths.length; term++, at += 2) {
      for (let next = ranges[at]!; next < ranges[at + 1]!; next++) {
        const text = postings[next]! >>> 8;
        scores[first + text]! += worths[term]! * saturate(postings[next]! & 255, lengths[text]! / average);
      }
    }
    first += lengths.length;
  }
  return scores;
}

/** The places of the highest scores, best first. Of equals, the later wins. */
function highest(scores: Float32Array, limit: number): number[] {
  const best: number[] = [];
  const keepBest = (): number[] => best.sort((a, b) => scores[b]! - scores[a]!).splice(limit);
  let floor = 0;
  for (let place = scores.length - 1; place >= 0; place--) {
    if (scores[place]! > floor && best.push(place) > 2 * limit) floor = scores[keepBest()[0]!]!;
  }
  keepBest();
  return best;
}

const totals = new WeakMap<TextIndex, number>();

function wordsIn(index: TextIndex): number {
  if (!totals.has(index))
    totals.set(
      index,
      index.lengths.reduce((sum, length) => sum + length, 0),
    );
  return totals.get(index)!;
}

/** A text, by the place of its index among those given and its own place in that index. */
export interface RankedText {
  index: number;
  text: number;
  score: number;
}

/** Each of a query's terms, with its weight. */
function termsAsked(query: string): Map<string, number> {
  const asked = new Map<string, number>();
  for (const [term, { weight, kind }] of parseQuery(query).terms) {
    asked.set(term, weight);
    if (kind === 'word') for (const start of startOf(term)) asked.set(start, weight * START_WEIGHT);
  }
  return asked;
}

export interface Ranking {
  best: RankedText[];
  /** What the best sentence of a text has of the query, on the scale of the scores. Words that stand together say more. */
  closeness: (text: string) => number;
}

/** The best texts of several indexes, ranked as one collection by BM25 with search's words. Of equals, the later wins. */
export function rankTexts(query: string, indexes: readonly TextIndex[], limit: number): Ranking {
  let count = 0;
  const firsts = indexes.map(({ lengths }) => (count += lengths.length) - lengths.length);
  const asked = [...termsAsked(query)];
  const { ranges, having } = findTerms(
    indexes,
    Uint32Array.from(asked, ([term]) => quickHash(term)),
  );
  const worths = new Map(asked.map(([term, weight], at) => [term, weight * rarity(having[at]!, count)]));
  const scores = scoreTexts(indexes, count, ranges, [...worths.values()]);
  const best = highest(scores, limit).map((place): RankedText => {
    const index = lowerBound(firsts, place + 1) - 1;
    return { index, text: place - firsts[index]!, score: scores[place]! };
  });
  const askedIn = (word: string): string[] => recalledTerms(word).filter((term) => worths.has(term));
  const worthOf = (sentence: string): number =>
    [...new Set(sentence.match(IDENTIFIER)?.flatMap(askedIn))].reduce((sum, term) => sum + worths.get(term)!, 0);
  return { best, closeness: (text) => Math.max(...text.split(/\n|\\n|[.!?]\s/).map(worthOf)) };
}
