import { paint, red, wantsColour, yellow } from './style.js';
import { printableJson } from './text.js';

// Results go to stdout and everything else to stderr, so that a pipe gets only the results.

let showsProgress = false;

/** Shows a line on a terminal, until any other output takes its place. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.write(`\r${paint(text.slice(0, (stderr.columns || 80) - 1), false)}\x1b[K`);
  showsProgress = true;
}

function write(stream: NodeJS.WriteStream, line: string): void {
  if (showsProgress) process.stderr.write('\r\x1b[K');
  showsProgress = false;
  stream.write(`${line}\n`);
}

function writeLine(stream: NodeJS.WriteStream, text: string): void {
  if (text) write(stream, paint(text, wantsColour(stream)));
}

export const print = (text: string): void => writeLine(process.stdout, text);
export const printNote = (text: string): void => writeLine(process.stderr, text);
export const printWarning = (text: string): void => printNote(`${yellow('warning:')} ${text}`);
export const printError = (text: string): void => printNote(`${red('error:')} ${text}`);

export const printJson = (value: unknown): void => write(process.stdout, printableJson(value, 2));
export const printJsonLine = (value: unknown): void => write(process.stdout, printableJson(value));
