import { applyPatch, type StructuredPatchHunk as Hunk, parsePatch, reversePatch, structuredPatch } from 'diff';

const TIMEOUT_MS = 1000;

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

/** Texts that take too long to compare are shown as replaced whole: still a correct diff, but not the shortest. */
function hunksOf(before: string, after: string, context: number): Hunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context, timeout: TIMEOUT_MS });
  if (patch) return patch.hunks;
  const [removed] = structuredPatch('', '', before, '').hunks;
  const [added] = structuredPatch('', '', '', after).hunks;
  const lines = [removed, added].flatMap((hunk) => hunk?.lines ?? []);
  return [{ oldStart: 1, oldLines: removed?.oldLines ?? 0, newStart: 1, newLines: added?.newLines ?? 0, lines }];
}

/** The hunks of a unified diff, with no file header. The ranges are in git's short form, which `formatPatch` lacks. */
export function diffHunks(before: string, after: string): string {
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count ? start : start - 1},${count}`;
  return hunksOf(before, after, 3)
    .map(
      (hunk) =>
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n${hunk.lines.join('\n')}\n`,
    )
    .join('');
}

/** The old lines (1-based, inclusive) that each edit replaces. An insertion names the lines on both its sides. */
export const editedLines = (before: string, after: string): [first: number, last: number][] =>
  hunksOf(before, after, 0).map(({ oldStart, oldLines }) =>
    oldLines === 0 ? [oldStart - 1, oldStart] : [oldStart, oldStart + oldLines - 1],
  );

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
