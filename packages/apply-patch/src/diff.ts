import { applyPatch, diffArrays, parsePatch, reversePatch } from 'diff';

const CONTEXT = 3;
/** Past either bound, the changed region is shown as replaced whole: still a correct diff, but not the shortest. */
const BOUNDS = { maxEditLength: 2000, timeout: 1000 };

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The old lines from `oldStart` up to `oldEnd` become the new lines from `newStart` up to `newEnd`. */
interface Edit {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** A git-style diff of one file, where `null` means that it does not exist. Empty if nothing changed. */
export function unifiedDiff(path: string, before: string | null, after: string | null): string {
  if (before === after) return '';
  const [a, b] = [gitName(`a/${path}`), gitName(`b/${path}`)];
  const mode = before === null ? 'new file mode 100644\n' : after === null ? 'deleted file mode 100644\n' : '';
  const header = `diff --git ${a} ${b}\n${mode}`;
  const [from, to] = [before === null ? '/dev/null' : a, after === null ? '/dev/null' : b];
  if (before?.includes('\0') || after?.includes('\0')) return `${header}Binary files ${from} and ${to} differ\n`;
  const hunks = diffHunks(before ?? '', after ?? '');
  return hunks === '' ? header : `${header}--- ${from}\n+++ ${to}\n${hunks}`;
}

function gitName(name: string): string {
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const escaped = name.replace(/[\0-\x1f"\\\x7f]/g, octal);
  return escaped === name ? name : `"${escaped}"`;
}

/** The hunks of a unified diff, with no file header. */
export function diffHunks(before: string, after: string): string {
  const [old, now] = [linesOf(before), linesOf(after)];
  const groups: Edit[][] = [];
  for (const edit of findEdits(old, now)) {
    const group = groups.at(-1);
    if (group && edit.oldStart - (group.at(-1)?.oldEnd ?? 0) <= 2 * CONTEXT) group.push(edit);
    else groups.push([edit]);
  }
  return groups.map((group) => formatHunk(group, old, now)).join('');
}

/** The old lines (1-based, inclusive) that each edit replaces. An insertion names the lines on both its sides. */
export function editedLines(before: string, after: string): [first: number, last: number][] {
  return findEdits(linesOf(before), linesOf(after)).map(({ oldStart, oldEnd }) =>
    oldStart === oldEnd ? [oldStart, oldStart + 1] : [oldStart + 1, oldEnd],
  );
}

function findEdits(old: string[], now: string[]): Edit[] {
  const edits: Edit[] = [];
  let [oldStart, newStart] = [0, 0];
  const end: [number, number] = [old.length, now.length];
  for (const [oldEnd, newEnd] of [...commonLines(old, now), end]) {
    if (oldEnd > oldStart || newEnd > newStart) edits.push({ oldStart, oldEnd, newStart, newEnd });
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
  }
  return edits;
}

/** The index on each side of every line that stays. */
function* commonLines(old: string[], now: string[]): Generator<[number, number]> {
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  for (; head < shorter && old[head] === now[head]; head++) yield [head, head];
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;

  // A line found on one side only cannot stay. Leaving such lines out makes rewrites and scattered edits cheap.
  const [oldMiddle, newMiddle] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];
  const [a, b] = [sharedWith(oldMiddle, newMiddle), sharedWith(newMiddle, oldMiddle)];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of diffArrays(a.lines, b.lines, BOUNDS) ?? []) {
    if (added) j += count;
    else if (removed) i += count;
    else for (let left = count; left > 0; left--) yield [head + (a.indexes[i++] ?? 0), head + (b.indexes[j++] ?? 0)];
  }
  for (; tail > 0; tail--) yield [old.length - tail, now.length - tail];
}

function sharedWith(lines: string[], other: string[]): { lines: string[]; indexes: number[] } {
  const known = new Set(other);
  const indexes = [...lines.keys()].filter((index) => known.has(lines[index] ?? ''));
  return { lines: indexes.map((index) => lines[index] ?? ''), indexes };
}

function formatHunk(edits: Edit[], old: string[], now: string[]): string {
  const [first, last] = [edits[0], edits.at(-1)];
  if (!first || !last) return '';
  const lead = Math.min(CONTEXT, first.oldStart);
  const trail = Math.min(CONTEXT, old.length - last.oldEnd);
  const range = (start: number, end: number): string =>
    end - start === 1 ? `${end}` : `${end === start ? start : start + 1},${end - start}`;
  const show = (sign: string, lines: string[]): string =>
    lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`)).join('');

  let cursor = first.oldStart - lead;
  let text = `@@ -${range(cursor, last.oldEnd + trail)} +${range(first.newStart - lead, last.newEnd + trail)} @@\n`;
  for (const { oldStart, oldEnd, newStart, newEnd } of edits) {
    text += show(' ', old.slice(cursor, oldStart));
    text += show('-', old.slice(oldStart, oldEnd)) + show('+', now.slice(newStart, newEnd));
    cursor = oldEnd;
  }
  return text + show(' ', old.slice(cursor, cursor + trail));
}

/** The text before these hunks, given the text after them. Undefined if they are not in it. */
export function revertHunks(after: string, hunks: string): string | undefined {
  if (hunks === '') return after;
  try {
    const [patch] = parsePatch(hunks);
    const before = patch && applyPatch(after, reversePatch(patch), { autoConvertLineEndings: false });
    return before === false ? undefined : before;
  } catch {
    // Clipped hunks do not parse.
    return undefined;
  }
}
