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
