import { rarity, saturate } from './ranking/bm25.js';
import { parseQuery } from './ranking/query.js';
import { IDENTIFIER, termsOf } from './text/words.js';

/** Ranks any texts by BM25, with search's words. Gives the places of those that match, best first. It keeps no index. */
export function rankTexts(query: string, texts: readonly string[]): { index: number; score: number }[] {
  const { terms } = parseQuery(query);
  const known = new Map<string, string[]>();
  const countsByTerm = new Map([...terms.keys()].map((term) => [term, new Map<number, number>()]));
  const lengths = texts.map((text, index) => {
    const identifiers = text.match(IDENTIFIER) ?? [];
    for (const identifier of identifiers) {
      if (!known.has(identifier)) known.set(identifier, termsOf(identifier));
      for (const term of known.get(identifier)!) {
        const counts = countsByTerm.get(term);
        counts?.set(index, (counts.get(index) ?? 0) + 1);
      }
    }
    return identifiers.length;
  });
  const average = lengths.reduce((sum, length) => sum + length, 0) / texts.length;
  const scores = new Map<number, number>();
  for (const [term, counts] of countsByTerm) {
    const worth = terms.get(term)!.weight * rarity(counts.size, texts.length);
    for (const [index, count] of counts)
      scores.set(index, (scores.get(index) ?? 0) + worth * saturate(count, lengths[index]! / average));
  }
  return [...scores].map(([index, score]) => ({ index, score })).sort((a, b) => b.score - a.score || a.index - b.index);
}
