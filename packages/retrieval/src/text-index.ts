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

function postingsOf({ terms, starts, postings }: TextIndex, term: number): Uint32Array | undefined {
  const at = lowerBound(terms, term);
  return terms[at] === term ? postings.subarray(starts[at], starts[at + 1]) : undefined;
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
  const average = indexes.reduce((sum, index) => sum + wordsIn(index), 0) / count;
  const scores = new Float32Array(count);
  const worths = new Map<string, number>();
  for (const [term, weight] of termsAsked(query)) {
    const hash = quickHash(term);
    const lists = indexes.map((index) => postingsOf(index, hash));
    const having = lists.reduce((sum, list) => sum + (list?.length ?? 0), 0);
    const worth = weight * rarity(having, count);
    worths.set(term, worth);
    for (const [at, list] of lists.entries()) {
      if (!list) continue;
      const [first, { lengths }] = [firsts[at]!, indexes[at]!];
      for (const posting of list)
        scores[first + (posting >>> 8)]! += worth * saturate(posting & 255, lengths[posting >>> 8]! / average);
    }
  }
  const best: RankedText[] = [];
  const keepBest = (): RankedText[] => best.sort((a, b) => b.score - a.score).splice(limit);
  let floor = 0;
  for (let index = indexes.length - 1; index >= 0; index--) {
    for (let text = indexes[index]!.lengths.length - 1; text >= 0; text--) {
      const score = scores[firsts[index]! + text]!;
      if (score <= floor) continue;
      if (best.push({ index, text, score }) > 2 * limit) floor = keepBest()[0]!.score;
    }
  }
  keepBest();
  const known = new Map<string, string[]>();
  const askedIn = (word: string): string[] =>
    known.get(word) ??
    known
      .set(
        word,
        termsWithStarts(word).filter((term) => worths.has(term)),
      )
      .get(word)!;
  const worthOf = (sentence: string): number =>
    [...new Set(sentence.match(IDENTIFIER)?.flatMap(askedIn))].reduce((sum, term) => sum + worths.get(term)!, 0);
  return { best, closeness: (text) => Math.max(...text.split(/\n|\\n|[.!?]\s/).map(worthOf)) };
}
