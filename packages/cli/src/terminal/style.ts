import { printable } from './text.js';

// Styles travel as Unicode noncharacters, and become escape sequences only in `paint`, after the text has been made
// printable. So a formatter can mix our styles with anybody's text, and cannot let an escape sequence through.

const FIRST_MARK = 0xfdd0;
const MARKS = /[\ufdd0-\ufdef]/g;
const sgrCodes: number[] = [];

function define(on: number, off: number): (text: string) => string {
  const mark = (code: number) => String.fromCharCode(FIRST_MARK + sgrCodes.push(code) - 1);
  const [open, close] = [mark(on), mark(off)];
  return (text) => text && open + text.replaceAll('\n', `${close}\n${open}`) + close;
}

export const bold = define(1, 22);
export const dim = define(2, 22);
export const italic = define(3, 23);
export const underline = define(4, 24);
export const struck = define(9, 29);
export const red = define(31, 39);
export const green = define(32, 39);
export const yellow = define(33, 39);
export const magenta = define(35, 39);
export const cyan = define(36, 39);

export function wantsColour(stream: { isTTY?: boolean }): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
}

/** Turns the styles of text that is already printable into escape sequences, or drops them. */
export function applyStyles(text: string, colour: boolean): string {
  return text.replace(MARKS, (mark) => {
    const code = sgrCodes[mark.charCodeAt(0) - FIRST_MARK];
    return colour && code ? `\x1b[${code}m` : '';
  });
}

/** Styled text, ready for a terminal. */
export const paint = (text: string, colour: boolean): string => applyStyles(printable(text), colour);
