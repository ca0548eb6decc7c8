import { isStopWord } from './stop-words.js';
import { IDENTIFIER, isUnspaced, splitWords, stemOf, termsIn, termsOf } from './words.js';

export type Range = [start: number, end: number];

/** Where the query's words stand in a text, in any of their forms: ordered, disjoint ranges for `slice`. */
export function highlightRanges(text: string, query: string): Range[] {
  const identifiers = query.match(IDENTIFIER) ?? [];
  const telling = identifiers.filter((identifier) => !isStopWord(identifier));
  const wanted = new Set(termsIn((telling.length > 0 ? telling : identifiers).join(' ')));
  const ranges: Range[] = [];
  for (const { 0: identifier, index } of text.matchAll(IDENTIFIER)) {
    for (const [start, end] of matchingParts(identifier, wanted)) {
      const last = ranges.at(-1);
      if (last && last[1] >= index + start) last[1] = index + end;
      else ranges.push([index + start, index + end]);
    }
  }
  return ranges;
}

function matchingParts(identifier: string, wanted: Set<string>): Range[] {
  const terms = termsOf(identifier);
  if (!terms.some((term) => wanted.has(term))) return [];
  const unspaced = isUnspaced(identifier);
  if (!unspaced && wanted.has(terms.at(-1) ?? '')) return [[0, identifier.length]];

  const lowered = identifier.toLowerCase();
  const parts: Range[] = [];
  let from = 0;
  for (const word of unspaced ? (lowered.match(/[a-z]+|./gu) ?? []) : splitWords(identifier)) {
    const start = lowered.indexOf(word, from);
    // Dropping an accent changed the word's spelling, so its place is unknown.
    if (start < 0) return [[0, identifier.length]];
    from = start + word.length;
    if (wanted.has(stemOf(word))) parts.push([start, from]);
  }
  return parts;
}
