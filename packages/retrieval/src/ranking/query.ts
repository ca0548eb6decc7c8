import type { Role } from '../indexing/paths.js';
import { isStopWord } from '../text/stop-words.js';
import { IDENTIFIER, isUnspaced, scriptRuns, splitWords, stemOf, termsOf } from '../text/words.js';
import { findMentions, type Mention } from './mentions.js';
import { reportShare, weightsFor, type Weights } from './weights.js';

export interface QueryTerm {
  term: string;
  weight: number;
  /** `word` and `joined` were typed. The others are guesses at how code spells them. */
  kind: 'word' | 'joined' | 'pair' | 'prefix';
}

export interface Query {
  terms: QueryTerm[];
  /** Identifiers as typed, each with how likely it is to name a definition. */
  symbols: Map<string, number>;
  mentions: Mention[];
  /** The kinds of file that the query asks for, which are not demoted. */
  wantedRoles: Set<Role>;
  weights: Weights;
}

const MAX_TERMS = 400;

const ASKS_FOR: [Role, RegExp][] = [
  ['test', /(?<![a-z])(tests?|specs? for|fixtures?)(?![a-z])/i],
  ['example', /\b(examples?|samples?|demos?|benchmarks?)\b/i],
  ['prose', /\b(docs?|documentation|documented|readme|guide|tutorial|manual)\b/i],
  ['history', /\b(change ?log|release notes|licen[cs]e|authors)\b/i],
  ['data', /\b(ya?ml|toml|workflows?|manifest|dependencies|ci)\b/i],
  ['generated', /\b(generated|vendored|minified|lock ?file)\b/i],
];

export function parseQuery(text: string): Query {
  const all = [...text.matchAll(IDENTIFIER)];
  const share = reportShare(all.length);
  const weights = weightsFor(share);
  const keepsStopWords = all.every(([identifier]) => isStopWord(identifier));
  const titleEnd = text.trimEnd().indexOf('\n', all[0]?.index);

  const terms = new Map<string, QueryTerm & { times: number }>();
  const symbols = new Map<string, number>();
  let previous: string | undefined;
  for (const { 0: identifier, index } of all) {
    if (!keepsStopWords && isStopWord(identifier)) {
      previous = undefined;
      continue;
    }
    const emphasis = titleEnd < 0 || index < titleEnd ? weights.title : 1;
    const add = (term: string, kind: QueryTerm['kind']): void => {
      const weight = emphasis * (kind === 'word' ? 1 : weights[kind]);
      const known = terms.get(term);
      const times = (known?.times ?? 0) + 1;
      terms.set(term, known && known.weight >= weight ? { ...known, times } : { term, kind, weight, times });
    };
    for (const run of scriptRuns(identifier)) {
      if (isUnspaced(run)) {
        for (const term of termsOf(run)) add(term, term.length > 1 || run.length === 1 ? 'word' : 'prefix');
        continue;
      }
      const words = splitWords(run);
      const stems = words.map(stemOf);
      for (const word of words) if (words.length === 1 || !isStopWord(word)) add(stemOf(word), 'word');
      if (words.length > 1) add(stems.join(''), 'joined');
      else if (share < 1) for (const prefix of abbreviations(words[0] ?? '')) add(prefix, 'prefix');
      if (previous !== undefined && stems.length > 0) add(previous + stems.join(''), 'pair');
      previous = stems.join('');
    }
    const isCode = all.length === 1 || looksLikeCode(text, identifier, index);
    symbols.set(identifier, Math.max(symbols.get(identifier) ?? 0, emphasis * (isCode ? 1 : weights.plainSymbol)));
  }

  // A report's body speaks of tests and examples without asking for them.
  const request = titleEnd < 0 && share < 1 ? text : '';
  return {
    terms: [...terms.values()]
      .map(({ term, kind, weight, times }) => ({
        term,
        kind,
        weight: (weight * times * (weights.repeat + 1)) / (times + weights.repeat),
      }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MAX_TERMS),
    symbols: new Map([...symbols].sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS)),
    mentions: findMentions(text),
    wantedRoles: new Set(ASKS_FOR.filter(([, words]) => words.test(request)).map(([role]) => role)),
    weights,
  };
}

/** Code shortens words from the end: `config`, `init`, `param`. */
function abbreviations(word: string): string[] {
  const whole = stemOf(word);
  const prefixes = [3, 4, 5, 6, 7]
    .filter((length) => length <= word.length - 3)
    .map((length) => stemOf(word.slice(0, length)));
  return [...new Set(prefixes)].filter((prefix) => prefix !== whole);
}

function looksLikeCode(text: string, identifier: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 2), index);
  const after = text.charAt(index + identifier.length);
  return /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(identifier) || /(\w[.#]|::|->|`)$/.test(before) || after === '(';
}
