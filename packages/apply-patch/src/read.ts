import { readFile, stat } from 'node:fs/promises';
import { PatchError } from './errors.js';
import { MAX_FILE_BYTES, MEBIBYTE } from './limits.js';
import { asText, splitText, versionOf } from './text-file.js';

const DEFAULT_LINES = 2000;

/** A file's text without its byte order mark, and the version that `planWrite` asks for. Throws `PatchError`. */
export async function readTextFile(path: string): Promise<{ text: string; version: string }> {
  const stats = await stat(path).catch((cause: unknown) => {
    throw new PatchError(`There is no file ${path}. Check the path.`, { cause });
  });
  if (!stats.isFile()) throw new PatchError(`${path} is not a file. List a folder with a command.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new PatchError(`${path} is over the limit of ${MAX_FILE_BYTES / MEBIBYTE} MiB. Read it with a command.`);
  }
  const content = await readFile(path);
  return { text: asText(splitText(content, path).body), version: versionOf(content) };
}

/**
 * Lines from `offset`, which counts from 1, each after its number and a tab. It says where to go on if some are left.
 * `first` to `last` are the lines that it shows whole.
 */
export function numberedLines(
  text: string,
  { offset = 1, limit = DEFAULT_LINES, maxLength }: { offset?: number; limit?: number; maxLength: number },
): { text: string; first: number; last: number; total: number } {
  if (text === '') return { text: '(The file is empty.)', first: 1, last: 0, total: 0 };
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const first = Math.max(offset, 1);
  if (first > lines.length) throw new PatchError(`offset is ${offset}, and the file ends at line ${lines.length}.`);
  const shown: string[] = [];
  let [room, last] = [maxLength, first - 1];
  for (const line of lines.slice(first - 1, first - 1 + limit)) {
    const row = `${first + shown.length}\t${line}`;
    if (row.length > room && shown.length > 0) break;
    shown.push(
      row.length > room
        ? `${row.slice(0, room).toWellFormed()} (Cut: read the rest of this line with a command.)`
        : row,
    );
    if (row.length <= room) last += 1;
    room -= row.length + 1;
  }
  const next = first + shown.length;
  if (next <= lines.length) shown.push(`(The file has ${lines.length} lines. Go on with offset ${next}.)`);
  return { text: shown.join('\n'), first, last, total: lines.length };
}
