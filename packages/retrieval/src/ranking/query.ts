import type { Role } from '../indexing/paths.js';
import { doersOf, equivalentsOf, prefixesOf } from '../text/spellings.js';
import { isStopWord } from '../text/stop-words.js';
import { IDENTIFIER, isUnspaced, scriptRuns, splitWords, stemOf, termsOf } from '../text/words.js';
import { findMentions, type Mention } from './mentions.js';
import { reportShare, weightsFor, type Weights } from './weights.js';

const KIND_WEIGHTS = {
  word: 1,
  /** All the words of an identifier. */
  joined: 1,
  /** Two neighbours joined, in case code has them as one identifier. */
  pair: 0.5,
  /** Another way in which code may spell a word. */
  guess: 0.35,
};
type Kind = keyof typeof KIND_WEIGHTS;

export interface QueryTerm {
  kind: Kind;
  weight: number;
  /** Whether the first line of several has it. */
  inTitle: boolean;
}

export interface Query {
  terms: Map<string, QueryTerm>;
  /** Identifiers as typed, each with how likely it is to name a definition. */
  symbols: Map<string, number>;
  /** Those of a short query that surely name something, so that its definition is what to show. */
  names: string[];
  mentions: Mention[];
  weights: Weights;
}

/** The first line of several is a title, and says most. */
const TITLE_WEIGHT = 2.5;
const MAX_TERMS = 400;
/** What an issue template adds below the title: its instructions, which are in comments, and lists of versions. */
const FORM_FILLING =
  /\n[ \t]{0,8}(?:<!--(?:(?!<!--)[^])*?-->|(?:[-*] )?[\w.-]{1,40}(?: {0,40}: {1,40}|==| {1,40})v?\d+\.\d[\w.+-]{0,40} ?(?=\r?$))/gm;

const ASKS_FOR: [Role, RegExp][] = [
  ['test', /(?<![a-z])(tests?|tested|specs? for|fixtures?)(?![a-z])/i],
  ['example', /\b(examples?|samples?|demos?|benchmarks?)\b/i],
  ['prose', /\b(docs?|documentation|documented|readme|guide|tutorial|manual)\b/i],
  ['history', /\b(change ?log|release notes|licen[cs]e|authors)\b/i],
  ['data', /\b(ya?ml|toml|workflows?|manifest|dependencies|ci)\b/i],
  ['generated', /\b(generated|vendored|minified|lock ?file)\b/i],
];

/** A `literal` query, such as a path, is spelled as the code spells it. */
export function parseQuery(typed: string, literal = false): Query {
  const text = typed.replace(FORM_FILLING, '').trim();
  const identifiers = [...text.matchAll(IDENTIFIER)];
  const share = reportShare(identifiers.length);
  const keepsStopWords = identifiers.every(([identifier]) => isStopWord(identifier));
  const titleEnd = text.indexOf('\n');

  const terms = new TermTally();
  const symbols = new Map<string, number>();
  let previous = '';
  for (const { 0: identifier, index } of identifiers) {
    if (!keepsStopWords && isStopWord(identifier)) {
      previous = '';
      continue;
    }
    const emphasis = index < titleEnd ? TITLE_WEIGHT : 1;
    for (const run of scriptRuns(identifier)) {
      const found = readRun(run, share < 1 && !literal);
      for (const [term, kind] of found.terms) terms.add(term, kind, emphasis);
      if (previous && found.joined) terms.add(previous + found.joined, 'pair', emphasis);
      previous = found.joined;
    }
    const likelihood = identifiers.length === 1 ? 1 : symbolLikelihood(text, identifier, index);
    symbols.set(identifier, Math.max(symbols.get(identifier) ?? 0, emphasis * likelihood));
  }

  const weights = weightsFor(share);
  // A report speaks of tests and examples without asking for them.
  if (share < 0.5) for (const [role, words] of ASKS_FOR) if (words.test(text)) weights[role] = 1;
  return {
    terms: terms.heaviest(),
    symbols: new Map([...symbols].sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS)),
    names: share < 0.5 ? [...symbols].flatMap(([name, likelihood]) => (likelihood >= 1 ? name : [])) : [],
    mentions: findMentions(text),
    weights,
  };
}

/** The terms of an identifier in one script. */
function readRun(run: string, guesses: boolean): { terms: [string, Kind][]; joined: string } {
  if (isUnspaced(run)) {
    return {
      terms: termsOf(run).map((term) => [term, term.length > 1 || term === run ? 'word' : 'guess']),
      joined: '',
    };
  }
  const words = splitWords(run);
  const joined = words.map(stemOf).join('');
  const [word] = words;
  if (word === undefined) return { terms: [], joined };
  if (words.length > 1) {
    const parts = words.filter((part) => !isStopWord(part)).map((part): [string, Kind] => [stemOf(part), 'word']);
    return { terms: [...parts, [joined, 'joined']], joined };
  }
  const spellings = new Set(
    guesses ? [joined, ...prefixesOf(word), ...doersOf(joined), ...equivalentsOf(joined)] : [joined],
  );
  return { terms: [...spellings].map((term) => [term, term === joined ? 'word' : 'guess']), joined };
}

function symbolLikelihood(text: string, identifier: string, index: number): number {
  const before = text.slice(Math.max(0, index - 5), index);
  const isCompound = /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(identifier);
  // A member, quoted code, a frame of a Python traceback, or a call.
  const isUsed = /(\w[.#]|::|->|`|, in )$/.test(before) || text.charAt(index + identifier.length) === '(';
  if (isCompound || isUsed) return 1;
  return /^\p{Lu}/u.test(identifier) ? 0.5 : 0.1;
}

class TermTally {
  readonly #terms = new Map<string, QueryTerm & { times: number }>();

  add(term: string, kind: Kind, emphasis: number): void {
    const weight = KIND_WEIGHTS[kind] * emphasis;
    const known = this.#terms.get(term);
    const times = (known?.times ?? 0) + 1;
    const inTitle = emphasis === TITLE_WEIGHT || known?.inTitle === true;
    this.#terms.set(term, known && known.weight >= weight ? { ...known, times } : { kind, weight, times, inTitle });
  }

  /** Repeating a term can at most double its weight. */
  heaviest(): Map<string, QueryTerm> {
    const terms = [...this.#terms].map(([term, { kind, weight, times, inTitle }]): [string, QueryTerm] => [
      term,
      { kind, weight: (weight * 2 * times) / (times + 1), inTitle },
    ]);
    return new Map(terms.sort((a, b) => b[1].weight - a[1].weight).slice(0, MAX_TERMS));
  }
}
