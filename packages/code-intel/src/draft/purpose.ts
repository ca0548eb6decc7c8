// What a repository says of its own parts. Every purpose is quoted from it, and none is made up.
import { posix } from 'node:path';
import { flatLine } from '@epiphany/protocol';
import type { Part } from './parts.js';

const MAX_LENGTH = 240;
/** A purpose is at the top of a file or nowhere. */
const HEAD_LENGTH = 8000;

export const oneLine = (text: string): string => flatLine(text, MAX_LENGTH);

/** The first sentence of the opening prose, past any title, badges and HTML. */
function firstSentence(markup: string): string | undefined {
  const [opening = ''] = markup
    .replace(/^---\n[^]*?\n---\n/, '')
    .replace(/<!--[^]*?-->|^```[^]*?^```/gm, '')
    .split(/^(?=##)(?<=\S\s*)##+ (?!about|overview|introduction)/im, 1);
  for (const block of opening.replace(/^#+ .*$|^.*\n[=~^*-]{3,}$/gm, '').split(/\n\s*\n/)) {
    if (/^\s*([|<*+-]\s|<(?!p|b|strong|em)|\.\. |>>>|\[[^\]]*\]:)/.test(block)) continue;
    const prose = block
      .replace(/!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|<[^>]*>|^> ?|(:\w+)+:`~?|\*\*|`/gm, '')
      .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])?/g, '$1');
    const [sentence = ''] = oneLine(prose).split(/(?<=[^A-Z.]{2}[.!?])\s+(?=[A-Z])/, 1);
    if (/copyright|licen[sc]ed|^(see|note|warning)\b|:$/i.test(sentence)) return undefined;
    if (/\p{L}{2}/u.test(sentence) && sentence.length >= 12) return sentence;
  }
  return undefined;
}

/** The comment that documents a whole module, in the languages that have one. */
const MODULE_DOCS: Record<string, (text: string) => string | undefined> = {
  '.py': (text) => /^(?:#.*\n|\n)*[ru]?("""|''')([^]*?)\1/.exec(text)?.[2],
  '.rs': (text) => /(?:^\/\/!.*\n)+/m.exec(text)?.[0].replace(/^\/\/! ?/gm, ''),
  '.go': (text) =>
    /^(?:\/\/ |\/\*\s*)(Package \w+ [^]*?)(?:\*\/\s*)?^package /m.exec(text)?.[1]?.replace(/^\/\/ ?/gm, ''),
  '.java': (text) =>
    /\/\*\*([^]*?)\*\/\s*(?:@.*\s*)*package /.exec(text)?.[1]?.replace(/^ *\* ?|\{@\w+ ([^}]*)\}/gm, '$1'),
  '.ex': (text) => /^ {2}@moduledoc (?:~S)?"""([^]*?)"""/m.exec(text)?.[1],
};
const MODULE_FILE = /^(__init__\.py|mod\.rs|lib\.rs|.*\.go|package-info\.java)$/;

/** From the part's README, or else from its module's documentation. `filesIn` lists a folder's own files. */
export function purposeOf(
  part: Part,
  filesIn: (folder: string) => string[],
  read: (path: string) => string | undefined,
): string | undefined {
  const named = (folder: string, pattern: RegExp): string[] =>
    filesIn(folder).filter((path) => pattern.test(posix.basename(path)));
  const paths =
    part.kind === 'file'
      ? [part.path]
      : [...named(part.path, /^readme(\.(md|markdown|rst|txt))?$/i), ...named(part.base, MODULE_FILE)];
  for (const path of paths) {
    const text = read(path)?.slice(0, HEAD_LENGTH).replaceAll('\r\n', '\n') ?? '';
    const markup = /^readme/i.test(posix.basename(path)) ? text : MODULE_DOCS[posix.extname(path)]?.(text);
    const sentence = markup && firstSentence(markup);
    if (sentence) return sentence;
  }
  return undefined;
}
