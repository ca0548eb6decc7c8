import type { FileChange } from '@epiphany/protocol';
import { structuredPatch } from 'diff';
import { splitLines } from './highlight.js';

/** One line of a listing or a diff. A `gap` stands for lines that are left out. */
export interface Row {
  kind: 'same' | 'added' | 'removed' | 'gap';
  text: string;
  /** Its number in the file as it now is. */
  line?: number;
  /** It is what was asked for, and the other rows are its surroundings. */
  singled?: boolean;
}

const gap: Row = { kind: 'gap', text: '' };

export function listingRows(text: string, firstLine?: number, kind: Row['kind'] = 'same'): Row[] {
  return splitLines(text).map((line, index) => ({ kind, text: line, line: firstLine && firstLine + index }));
}

function hunkRows(lines: string[], firstLine: number): Row[] {
  let line = firstLine;
  return lines.flatMap((marked): Row | [] => {
    const text = marked.slice(1);
    if (marked.startsWith('\\')) return [];
    if (marked.startsWith('-')) return { kind: 'removed', text };
    return { kind: marked.startsWith('+') ? 'added' : 'same', text, line: line++ };
  });
}

const joinHunks = (hunks: Row[][]): Row[] => hunks.flatMap((rows, index) => (index > 0 ? [gap, ...rows] : rows));

/** What changed between two texts. No rows means that only line endings did. */
export function comparisonRows(before: string, now: string, firstLine: number): Row[] {
  const uniform = (text: string): string => `${splitLines(text).join('\n')}\n`;
  const patch = structuredPatch('', '', uniform(before), uniform(now), '', '', { context: 4, maxEditLength: 1000 });
  if (!patch) return [...listingRows(before, undefined, 'removed'), ...listingRows(now, firstLine, 'added')];
  return joinHunks(patch.hunks.map((hunk) => hunkRows(hunk.lines, hunk.newStart + firstLine - 1)));
}

export function changeRows({ kind, diff }: FileChange): Row[] {
  if (diff === '') return [];
  if (kind.type === 'add') return listingRows(diff, 1, 'added');
  if (kind.type === 'delete') return listingRows(diff, undefined, 'removed');
  const hunks: { firstLine: number; lines: string[] }[] = [];
  for (const line of splitLines(diff)) {
    const header = /^@@ -\S+ \+(\d+)/.exec(line);
    if (header) hunks.push({ firstLine: Number(header[1]), lines: [] });
    else hunks.at(-1)?.lines.push(line);
  }
  // With no hunk, the text is a remark, such as that the file is binary.
  if (hunks.length === 0) return listingRows(diff);
  return joinHunks(hunks.map((hunk) => hunkRows(hunk.lines, hunk.firstLine)));
}
