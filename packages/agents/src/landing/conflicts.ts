import { clip } from '@epiphany/protocol';
import { type FileVersion, sameVersion } from '@epiphany/workspace';
import { type Tree, versionAt } from '../copy/tree.js';

export const MARKERS = { start: '<<<<<<< workspace', middle: '=======', end: '>>>>>>> your change' };

/** A place where the workspace and a copy disagree. It is put into the copy, never into the workspace. */
export interface Conflict {
  path: string;
  /** For the worker. */
  what: string;
  /** Where the worker's version lies, if no markers could show it. */
  aside?: string;
  /** How many lines like the middle marker the file has of its own. */
  separators?: number;
  /** If the other side is the user's: the lines that they wrote and removed there, or else their whole version. */
  users?: { wrote: string[]; removed: string[] } | { version: FileVersion | null };
}

export type ReadVersion = (version: FileVersion) => Promise<Buffer | undefined>;

/** Latin-1 keeps every byte, whatever the file's encoding. */
export const linesOf = (bytes: Buffer): string[] => bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
export const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim()).filter(Boolean);

export const quoted = (line: string): string => JSON.stringify(clip(Buffer.from(line, 'latin1').toString(), 200));
const countMarkers = (lines: string[]): number => lines.filter((line) => /^(<{7}|>{7})( |$)/.test(line)).length;

/** Why the copy's earlier conflicts are not settled. With `overruling`, which is the user's own wish, their lines may go. */
export async function unsettled(
  { base, files, changes, conflicts }: { base: Tree; files: Tree; changes: { path: string }[]; conflicts: Conflict[] },
  read: ReadVersion,
  { overruling = false } = {},
): Promise<string[]> {
  const linesAt = async (tree: Tree, path: string): Promise<string[]> => {
    const version = tree.get(path);
    const bytes = version && (await read(version));
    return bytes && !bytes.includes(0) ? trimmed(linesOf(bytes)) : [];
  };
  const faults: string[] = [];
  // In any file, since one with markers may have been moved.
  for (const { path } of changes) {
    const [now, own] = [await linesAt(files, path), conflicts.find((each) => each.path === path)?.separators];
    const hasSeparator = own !== undefined && now.filter((line) => line === MARKERS.middle).length > own;
    const old = await linesAt(base, path);
    // With no conflict of a landing's, markers are git's, or else an example that the user may want.
    const isSuspect = conflicts.length > 0 || now.includes(MARKERS.start) || (!overruling && base.has(path));
    if (hasSeparator || (isSuspect && countMarkers(now) > countMarkers(old)))
      faults.push(`${path} still has conflict markers.`);
  }
  for (const { path, aside, users } of conflicts) {
    if (aside && files.has(aside)) faults.push(`${aside} is still there: use it or delete it.`);
    if (!users || overruling) continue;
    if ('version' in users) {
      if (!sameVersion(versionAt(files, path), users.version)) faults.push(`${path} must stay as the user left it.`);
      continue;
    }
    const lines = new Set(await linesAt(files, path));
    const lost = users.wrote.find((line) => !lines.has(line));
    const back = users.removed.find((line) => lines.has(line));
    if (lost) faults.push(`${path} must keep the user's line ${quoted(lost)}.`);
    if (back) faults.push(`${path} must not bring back the line ${quoted(back)}, which the user removed.`);
  }
  return faults;
}

/** Why work did not land. `summary` is for the parent and the user, and `detail` for the worker. */
export interface Objection {
  summary: string;
  detail: string;
  /** No change of the worker's could mend it. */
  isFinal?: boolean;
}
