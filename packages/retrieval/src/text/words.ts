import { stemmer } from 'stemmer';

/** A run of letters, digits and underscores in any script. Use it with `match` or `matchAll`. */
export const IDENTIFIER = /[\p{L}\p{M}\p{N}_]+/gu;

/** Longer runs are hashes and encoded data. */
export const MAX_IDENTIFIER_LENGTH = 96;

const UNSPACED_SCRIPTS = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED = new RegExp(`[${UNSPACED_SCRIPTS}]`, 'u');
const SCRIPT_RUN = new RegExp(`[${UNSPACED_SCRIPTS}]+|[^${UNSPACED_SCRIPTS}]+`, 'gu');

// Plural acronyms (URLs) are one word; HTTPServer is two.
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const ACCENTS = /[\u0300-\u036f]/g;
const RUSSIAN_ENDING =
  /(?<=[а-я]{3})(?:и?[ая]ми|[ое]го|[оеы]му|[иы]ми|и?[ая][хмя]|[аяие]ть|[оеиы][ихмвея]|[ую]ю|и?[аяоеуюыиь])$/;

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Whether the text is in a script that puts no spaces between words. */
export const isUnspaced = (text: string): boolean => !isAscii(text) && UNSPACED.test(text);

/** Splits an identifier where its script changes to or from an unspaced one: `获取User` is two runs. */
export function scriptRuns(identifier: string): string[] {
  return isAscii(identifier) ? [identifier] : (identifier.normalize('NFKC').match(SCRIPT_RUN) ?? []);
}

const withoutAccents = (text: string): string => text.normalize('NFKD').replace(ACCENTS, '').normalize('NFC');

/** A text in the spelling of terms: lower case, and no accents. */
export const foldText = (text: string): string => (isAscii(text) ? text : withoutAccents(text)).toLowerCase();

/** The words of an identifier in a spaced script, in lower case and without accents. */
export function splitWords(identifier: string): string[] {
  const words = isAscii(identifier)
    ? identifier.match(ASCII_WORD)
    : withoutAccents(identifier).replaceAll('ß', 'ss').match(WORD);
  return words?.map((word) => word.toLowerCase()) ?? [];
}

export const MIN_STEMMED_LENGTH = 3;

export function stemOf(word: string): string {
  if (word.length < MIN_STEMMED_LENGTH) return word;
  return isAscii(word) ? stemmer(word) : word.replace(RUSSIAN_ENDING, '');
}

/** With no spaces to mark words, every character and every pair of neighbours stands for one. */
function characterTerms(run: string): string[] {
  const characters = Array.from(run);
  return characters.flatMap((character, at) => (at > 0 ? [character, characters[at - 1] + character] : [character]));
}

/**
 * What an identifier is found by: the stem of each word, and then all of them joined.
 * So `thread_pool`, `ThreadPools` and `threadpool` share a term.
 */
export function termsOf(identifier: string): string[] {
  const terms: string[] = [];
  for (const run of scriptRuns(identifier)) {
    if (isUnspaced(run)) {
      for (const term of characterTerms(run)) terms.push(term);
    } else if (run.length <= MAX_IDENTIFIER_LENGTH) {
      const words = splitWords(run).map(stemOf);
      terms.push(...words);
      if (words.length > 1) terms.push(words.join(''));
    }
  }
  return terms;
}

export const termsIn = (text: string): string[] => (text.match(IDENTIFIER) ?? []).flatMap(termsOf);

/** The stems of all the words of a text, with no joined terms. */
export const stemsIn = (text: string): string[] => (text.match(IDENTIFIER) ?? []).flatMap(splitWords).map(stemOf);

const IN_IDENTIFIER = /[\p{L}\p{M}\p{N}_]/u;

/** Whether a text has an identifier just as it is spelled, and not as part of a longer one. */
export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!IN_IDENTIFIER.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}
