// A landing that fails leaves the user's latest edits in the copy, where the worker's next try could take them back.

import { type FileDelta, type FileVersion, LINK_MODE } from '@epiphany/workspace';
import { type Tree, versionAt } from '../copy/tree.js';
import { linesOf, quoted, type ReadVersion } from './conflicts.js';
import { isMergeable } from './merge-text.js';

/** A change of the user's that was merged into a copy, and the file that this gave. */
export type UsersEdit = FileDelta & { merged: FileVersion | null };

/** The lines of a text. Undefined for any other file. */
async function textOf(version: FileVersion | null, read: ReadVersion): Promise<Set<string> | undefined> {
  if (!version) return new Set();
  const bytes = version.mode === LINK_MODE ? undefined : await read(version);
  return isMergeable(bytes) ? new Set(linesOf(bytes).flatMap((line) => line.trimEnd() || [])) : undefined;
}

const unindented = (lines: Iterable<string>): Set<string> => new Set([...lines].map((line) => line.trim()));

/** How the work would take back what the user did, as far as that still stands in `base`. */
export async function takenBack(
  { base, files, changes, usersEdits }: { base: Tree; files: Tree; changes: FileDelta[]; usersEdits: UsersEdit[] },
  read: ReadVersion,
): Promise<string[]> {
  const changed = new Set(changes.map(({ path }) => path));
  const faults: string[] = [];
  for (const { path, ...edit } of usersEdits.filter((each) => changed.has(each.path))) {
    const [standing, file] = [versionAt(base, path), versionAt(files, path)];
    if (file?.oid === edit.merged?.oid) continue;
    const [before, after, merged, theirs, now] = await Promise.all(
      [edit.before, edit.after, edit.merged, standing, file].map((version) => textOf(version, read)),
    );
    if (!edit.after || !before || !after || !merged || !theirs || !now) {
      if (standing?.oid === edit.after?.oid) faults.push(`${path} must stay as the user left it.`);
      continue;
    }
    // The file may have been moved since.
    for (const added of file ? [] : changes.filter((delta) => !delta.before))
      for (const line of (await textOf(added.after, read)) ?? []) now.add(line);
    const [oldWords, words] = [unindented(before), unindented(now)];
    // A line may be indented anew, unless that was all that the user did to it.
    const isKept = (line: string): boolean => now.has(line) || (!oldWords.has(line.trim()) && words.has(line.trim()));
    const lost = [...after].find((line) => !before.has(line) && merged.has(line) && theirs.has(line) && !isKept(line));
    const back = [...before].find((line) => file && now.has(line) && !merged.has(line) && !theirs.has(line));
    if (lost) faults.push(`${path} must keep the user's line ${quoted(lost.trim())}.`);
    else if (back) faults.push(`${path} must not bring back the line ${quoted(back.trim())}, which the user removed.`);
  }
  return faults;
}
