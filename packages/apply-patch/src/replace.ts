import { PatchError, quote } from './errors.js';
import { MAX_FILE_BYTES, MEBIBYTE } from './limits.js';
import { asBytes, asText, refuseMixedEncodings, splitText, usualEnding, withEndings } from './text-file.js';

export interface Replacement {
  path: string;
  oldText: string;
  newText: string;
  /** Replaces every occurrence. Without it, there must be exactly one. */
  all?: boolean;
}

const LISTED_LINES = 5;

const withLf = (bytes: string): string => bytes.replaceAll('\r\n', '\n');
const lineAt = (bytes: string, offset: number): number => bytes.slice(0, offset).split('\n').length;

/** The content after a replacement. Line endings play no part in the match, and stay as the file has them. */
export function replaceText(content: Buffer, { path, oldText, newText, all }: Replacement): Buffer {
  const { bom, body } = splitText(content, path);
  refuseMixedEncodings(content, newText, `${path}: `);
  const prepare = (text: string) => withLf(asBytes(bom ? text.replace(/^\ufeff/, '') : text));
  const [flat, wanted, replacement] = [withLf(body), prepare(oldText), prepare(newText)];
  if (wanted === '')
    throw new PatchError(`old_string is empty. Quote the text to replace in ${path}, or use write_file.`);
  if (wanted === replacement) throw new PatchError('old_string and new_string are the same, so nothing would change.');

  const starts: number[] = [];
  // Occurrences that overlap are ambiguous too.
  const step = all ? wanted.length : 1;
  for (let at = flat.indexOf(wanted); at >= 0 && (all || starts.length <= LISTED_LINES); ) {
    starts.push(at);
    at = flat.indexOf(wanted, at + step);
  }
  if (starts.length === 0) throw new PatchError(`old_string is not in ${path}. ${adviceOnMiss(flat, wanted)}`);
  if (starts.length > 1 && !all) {
    const lines = starts.slice(0, LISTED_LINES).map((start) => lineAt(flat, start));
    throw new PatchError(
      `old_string is in ${path} more than once, at lines ${lines.join(', ')}${starts.length > LISTED_LINES ? ' and more' : ''}. Add lines around it until it is unique, or set replace_all.`,
    );
  }
  if (body.length + starts.length * (replacement.length - wanted.length) > MAX_FILE_BYTES) {
    throw new PatchError(`${path} would be over the limit of ${MAX_FILE_BYTES / MEBIBYTE} MiB.`);
  }

  const ending = usualEnding(body) ?? '\n';
  let [cursor, flatCursor] = [0, 0];
  const takeUpTo = (offset: number): string => {
    const from = cursor;
    for (; flatCursor < offset; flatCursor++) cursor += body.startsWith('\r\n', cursor) ? 2 : 1;
    return body.slice(from, cursor);
  };
  const parts = starts.map(
    (start) => takeUpTo(start) + withEndings(replacement, takeUpTo(start + wanted.length), ending),
  );
  return Buffer.from(bom + parts.join('') + body.slice(cursor), 'latin1');
}

function adviceOnMiss(flat: string, wanted: string): string {
  if (wanted.includes(asBytes('\ufffd'))) {
    return 'U+FFFD stands for bytes that are not UTF-8: leave them out of old_string, or edit with a command.';
  }
  if (asText(flat).normalize().includes(asText(wanted).normalize())) {
    return 'The file has the same letters in another Unicode form, such as with separate accents. Leave them out of old_string, or edit with a command.';
  }
  if (/^\d+\t/.test(wanted)) return 'Leave out the line numbers that read_file adds.';
  const first = wanted.trimStart().split('\n', 1)[0]?.trim();
  const at = first ? flat.indexOf(first) : -1;
  if (at < 0) return 'Read the file again, and copy the text exactly.';
  const line = flat.slice(flat.lastIndexOf('\n', at) + 1).split('\n', 1)[0] ?? '';
  return `Its first line is like line ${lineAt(flat, at)}, ${quote(asText(line))}. Read the file from there, and copy the text with its spaces and tabs.`;
}
