import type { UserInput } from './items.js';

/** At most `length` UTF-16 units of `text`, cut on a code point and marked with an ellipsis. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** `word` as a shell reads it back, quoted only if it has to be. */
export const shellWord = (word: string): string =>
  /^[\w@+./:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The words of a user's message, without what is attached. */
export const textOf = ({ content }: { content: readonly UserInput[] }): string =>
  content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');

/** The first `most` names, and a count of the rest. */
export const someOf = (names: readonly string[], most: number): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The word after a leading slash, and what follows it. Both are empty for any other text. */
export function slashCommandIn(text: string): { word: string; argument: string } {
  const [, word = '', argument = ''] = /^\/(\S+)\s*(.*)$/s.exec(text) ?? [];
  return { word, argument };
}

/** At most `length` units on one line, with no control characters. */
export const flatLine = (text: string, length: number): string =>
  clip(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), length);

/** A message that is only these words. */
export const textInput = (text: string): UserInput[] => [{ type: 'text', text, text_elements: [] }];

/** What clients send once the user has accepted a plan. */
export const PLAN_ACCEPTED = 'Carry out the plan.';

/** FNV-1a, of 32 bits. Its values are stored. */
export function quickHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
