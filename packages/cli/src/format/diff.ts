import type { FileChange } from '@epiphany/protocol';
import { relativeInside } from '@epiphany/workspace';
import { bold, dim, green, red } from '../terminal/style.js';
import { elide, lines } from './layout.js';

interface Row {
  sign: string;
  number: number;
  text: string;
}

function rowsOf({ kind, diff }: FileChange): Row[] {
  const texts = diff === '' ? [] : diff.replace(/\r?\n$/, '').split(/\r?\n/);
  if (kind.type !== 'update') {
    return texts.map((text, index) => ({ sign: kind.type === 'add' ? '+' : '-', number: index + 1, text }));
  }
  const rows: Row[] = [];
  let [before, after] = [0, 0];
  for (const line of texts) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    const [sign, text] = [line.charAt(0), line.slice(1)];
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      if (rows.length > 0) rows.push({ sign: '', number: 0, text: '⋮' });
    } else if (sign === '-') {
      rows.push({ sign, number: before++, text });
    } else if (sign === '+' || sign === ' ') {
      if (sign === ' ') before++;
      rows.push({ sign, number: after++, text });
    } else {
      rows.push({ sign: '', number: 0, text: line });
    }
  }
  return rows;
}

function formatRow({ sign, number, text }: Row): string {
  if (!sign) return dim(`     ${text}`);
  const colour = sign === '+' ? green : sign === '-' ? red : String;
  return `${dim(String(number).padStart(4))} ${colour(`${sign} ${text}`)}`;
}

/** A path within the workspace as a relative one; any other in full, so that it stands out. */
export function displayPath(path: string, cwd: string): string {
  return (relativeInside(cwd, path) ?? path) || '.';
}

const VERBS = { add: 'Add', delete: 'Delete', update: 'Edit' };

/** A heading for the file, and at most `maxLines` of its numbered diff. */
export function formatChange(change: FileChange, cwd: string, maxLines = Number.POSITIVE_INFINITY): string {
  const rows = rowsOf(change);
  const total = (sign: string) => `${sign}${rows.filter((row) => row.sign === sign).length}`;
  const { kind } = change;
  const move = kind.type === 'update' && kind.move_path ? ` → ${displayPath(kind.move_path, cwd)}` : '';
  return lines(
    `${bold(VERBS[kind.type])} ${displayPath(change.path, cwd)}${move} ${green(total('+'))} ${red(total('-'))}`,
    maxLines > 0 && lines(elide(rows.map(formatRow), maxLines, 0)),
  );
}
