import { readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { namesAmong, type Secret, secretsAmong } from './variables.js';

const MAX_FILE_BYTES = 1024 * 1024;

/** The secrets that a `.env` file or a shell profile sets, or did set in a line that is now a comment. */
export function secretsInFile(path: string): Secret[] {
  let text: string;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return [];
    text = new TextDecoder().decode(readFileSync(path));
  } catch {
    // What the user cannot read, no command of theirs can print.
    return [];
  }
  // Line by line too: of a name that is set twice the parser keeps one value, and it ends a value at any `#`.
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^[\s#]+/, '').replace(/^([\w. -]+=\s*)([^\s"'`]+#\S*)/, "$1'$2'"));
  const names = [...namesAmong(parse(text)), ...path.split('/')];
  return [text, ...lines]
    .flatMap((part) => secretsAmong(parse(part), names))
    .filter(({ value }) => !/^["']?(\$[({]|\$[A-Z_]+$|<.*>$|-----[A-Z ]+-----$)/.test(value));
}
