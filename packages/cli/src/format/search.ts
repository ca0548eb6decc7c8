import { relative, resolve } from 'node:path';
import { clip, type SearchResult } from '@epiphany/protocol';
import { highlightRanges } from '@epiphany/retrieval';
import { bold, dim, green, magenta, yellow } from '../terminal/style.js';
import { lines, paragraphs } from './layout.js';

const MAX_LINE_LENGTH = 200;

function highlight(text: string, query: string): string {
  let end = 0;
  const parts = highlightRanges(text, query).map(([from, to]) => {
    const part = text.slice(end, from) + bold(yellow(text.slice(from, to)));
    end = to;
    return part;
  });
  return parts.join('') + text.slice(end);
}

/** Results' paths start at the workspace's root. Those for a terminal start where the user is. */
export const fromHere = <T extends { path: string }>(root: string, results: T[]): T[] =>
  results.map((result) => ({ ...result, path: relative('.', resolve(root, result.path)) || '.' }));

export const formatPlace = (path: string, line: number | null): string =>
  magenta(path) + (line ? `:${green(String(line))}` : '');

export function formatResults(results: SearchResult[], query: string, excerptLines?: number): string {
  return paragraphs(
    results.map(({ kind, path, lineStart, excerpt, nodeIds = [] }) => {
      const place = kind === 'exactDirectory' ? magenta(`${path}/`) : formatPlace(path, lineStart ?? 1);
      const shown = (excerpt ?? '').trimEnd().split(/\r?\n/, excerptLines);
      const text = highlight(shown.map((line) => clip(line, MAX_LINE_LENGTH)).join('\n'), query);
      const body = (text ? text.split('\n') : []).map((line, index) =>
        `${dim((lineStart ? String(lineStart + index) : '').padStart(5))}  ${line}`.trimEnd(),
      );
      return lines(place + (nodeIds.length > 0 ? dim(`  map: ${nodeIds.join(', ')}`) : ''), body);
    }),
  );
}
