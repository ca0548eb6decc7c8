import type { SymbolResult } from '@epiphany/protocol';
import { isNotebook, notebookCells } from '@epiphany/workspace';

/** Prose, lock files, source maps and our own map name code without using it. */
const NOT_CODE =
  /\.(md|markdown|rst|txt|adoc|rdoc|pot?|log|lock|map|snap|svg|patch|diff|csv)$|-lock\.\w+$|(^|\/)(\.epiphany\/|(readme|changelog|changes|news)$)/i;
const DECLARING =
  /\b(def(p|n|module|macro)?|fun|func|function|fn|sub|proc|class|struct|enum|object|interface|protocol|trait|const|let|va[lr])[ *]+([\w$]+[.:])*$/;

export const mayHoldCode = (path: string): boolean => !NOT_CODE.test(path);

/** A notebook's code cells, or else the whole file. */
function passagesOf(path: string, text: string): { text: string; lineStart: number; lineEnd: number }[] {
  const cells = isNotebook(path) ? notebookCells(text) : undefined;
  return cells?.filter(({ isCode }) => isCode) ?? [{ text, lineStart: 1, lineEnd: Infinity }];
}

/**
 * For a file that no parser reads: the lines that have a name as a whole word. Those where a keyword such as `fun`
 * comes before it pass for definitions, and the rest for references.
 */
export function linesWithWord(
  path: string,
  source: string,
  name: string,
  kind: 'definition' | 'reference',
  limit: number,
): SymbolResult[] {
  const word = new RegExp(`(?<![\\p{L}\\p{N}_])${name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?![\\p{L}\\p{N}_])`, 'u');
  const found: SymbolResult[] = [];
  for (const { text, lineStart, lineEnd } of passagesOf(path, source)) {
    for (const [offset, line] of text.split('\n').entries()) {
      const at = line.includes(name) ? line.search(word) : -1;
      if (at < 0 || DECLARING.test(line.slice(Math.max(0, at - 80), at)) !== (kind === 'definition')) continue;
      const number = Math.min(lineStart + offset, lineEnd);
      found.push({ name, kind, path, lineStart: number, lineEnd: number, text: lineAround(line, name), byWord: true });
      if (found.length >= limit) return found;
    }
  }
  return found;
}

const MAX_LINE_LENGTH = 160;

/** A line without its indent. Of a long one, the part that has the name. */
export function lineAround(line: string, name: string): string {
  const text = line.trim();
  const start = Math.max(0, Math.min(text.indexOf(name) - MAX_LINE_LENGTH / 2, text.length - MAX_LINE_LENGTH));
  const end = start + MAX_LINE_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}
