import type { Secret } from './variables.js';

const BLOCK = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[^]){0,16384})/g;
/** Up to the end of a line, or of a string in code. */
const LINE = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{16,}={0,2}(?=["'`,+ ]{0,4}[\r\n])/g;
const FULL_LINE_LENGTH = 60;

/** Each line of the private keys in a text, so that it is known however a tool numbers or picks the lines. */
export function privateKeysIn(text: string): Secret[] {
  if (!text.includes('PRIVATE KEY')) return [];
  return [...text.matchAll(BLOCK)].flatMap(([, body = '']) => {
    const lines = body.replace(/\\[rn]/g, '\n').match(LINE) ?? [];
    // Code that only names the markers has no such line.
    const first = lines.findIndex(({ length }) => length >= FULL_LINE_LENGTH);
    return first < 0 ? [] : lines.slice(first).map((value) => ({ name: 'PRIVATE_KEY', value }));
  });
}
