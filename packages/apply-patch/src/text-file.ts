import { isAscii, isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { PatchError } from './errors.js';

// Text is held as Latin-1, which maps each byte to itself: what is not edited cannot change.
export const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
export const asText = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();
const BOM = asBytes('\ufeff');

/** Names a file's content, so that a later write can tell whether it is still what was read. */
export const versionOf = (content: Buffer): string => hash('sha256', content).slice(0, 16);

/** A file's bytes, apart from its byte order mark. Refuses a file whose lines cannot be told apart. */
export function splitBom(content: Buffer, path: string): { bom: string; body: string } {
  const bytes = content.toString('latin1');
  const refuse = (what: string) =>
    new PatchError(`${path} ${what}. Convert it first, or read or change it with a command.`);
  if (/^(\xff\xfe|\xfe\xff)/.test(bytes)) throw refuse('is UTF-16, and this tool takes UTF-8');
  if (/\r./.test(bytes) && !bytes.includes('\n') && !content.includes(0)) throw refuse('ends its lines with CR alone');
  const bom = bytes.startsWith(BOM) ? BOM : '';
  return { bom, body: bytes.slice(bom.length) };
}

/** The same, for a tool that takes only text. */
export function splitText(content: Buffer, path: string): { bom: string; body: string } {
  const split = splitBom(content, path);
  if (content.includes(0))
    throw new PatchError(`${path} is binary; view_image shows an image. Read or change it with a command.`);
  return split;
}

/** How ISO-2022-JP, -KR and -CN switch to a set of two-byte characters. A terminal's colour codes look different. */
const ISO_2022_SHIFTS = ['$@', '$B', '$A', '$(', '$)', '$*', '(I', '(J'].map((rest) => `\x1b${rest}`);

export const takesUtf8 = (content: Buffer): boolean =>
  isAscii(content) ? !ISO_2022_SHIFTS.some((shift) => content.includes(shift)) : isUtf8(content);

/** New text is written as UTF-8, which agrees with other encodings in ASCII alone. */
export function refuseMixedEncodings(content: Buffer, added: string, subject = ''): void {
  if (!/[^\0-\x7f]/.test(added) || takesUtf8(content)) return;
  if (isAscii(content)) {
    throw new PatchError(
      `${subject}the file has the escape sequences of ISO-2022 (such as ISO-2022-JP), so text outside ASCII would mix encodings. Add only ASCII, or use a command that writes the file's encoding.`,
    );
  }
  const line =
    content
      .toString('latin1')
      .split('\n')
      .findIndex((bytes) => !isUtf8(Buffer.from(bytes, 'latin1'))) + 1;
  const harm = added.includes('\ufffd') ? 'which would become U+FFFD' : 'so text outside ASCII would mix encodings';
  throw new PatchError(
    `${subject}line ${line} has bytes that are not UTF-8, ${harm}. Add only ASCII, or use a command that writes the file's encoding.`,
  );
}

/** The ending that most lines have, if any line has one. */
export function usualEnding(bytes: string): string | undefined {
  const [lines, crlf] = [bytes.split('\n').length - 1, bytes.split('\r\n').length - 1];
  if (lines === 0) return undefined;
  return crlf > lines / 2 ? '\r\n' : '\n';
}

/** `next` in place of `previous`: a line that both have keeps its ending, and any other gets `ending`. */
export function withEndings(next: string, previous: string, ending: string): string {
  const endings = new Map<string, string[]>();
  const eachLine = (bytes: string, end: (line: string, ending: string) => string): string => {
    const parts = bytes.split(/(\r?\n)/);
    return parts.map((part, index) => (index % 2 ? end(parts[index - 1] ?? '', part) : part)).join('');
  };
  eachLine(previous, (line, own) => {
    if (!endings.get(line)?.push(own)) endings.set(line, [own]);
    return own;
  });
  for (const list of endings.values()) list.reverse();
  return eachLine(next, (line) => endings.get(line)?.pop() ?? ending);
}
