import { foldersAbove } from '../paths.js';
import { isSurelyBefore } from '../stamp.js';
import { byPath, type FileDelta, sameVersion } from './file-delta.js';
import type { Entry } from './read-file.js';
import type { Survey } from './survey.js';

const MOVED_IN = 'it was moved here from a place that snapshots do not cover, and may be the only copy';

/** How many of the folders above a path, from the nearest on, pass the test. */
export function countFolders(path: string, test: (folder: string) => boolean): number {
  const folders = [...foldersAbove(path)];
  const first = folders.findIndex((folder) => !test(folder));
  return first < 0 ? folders.length : first;
}

/** For a new or deleted file, `foldersWithout` are those that exist at the time when it does not. */
export function deltaOf(
  path: string,
  old: Entry | undefined,
  now: Entry | undefined,
  foldersWithout: Set<string>,
): FileDelta {
  const delta: FileDelta = { path, before: old?.version ?? null, after: now?.version ?? null };
  if (!old || !now) delta.folders = countFolders(path, (folder) => !foldersWithout.has(folder));
  const fault = old?.fault ?? now?.fault;
  return fault ? { ...delta, unrestorable: fault } : delta;
}

/** Whether the survey cannot tell if this file existed. */
function isHidden({ layout: { hidden } }: Survey, path: string): boolean {
  return hidden.has(path) || [...foldersAbove(path)].some((folder) => hidden.has(`${folder}/`));
}

/** `isGone` settles the case of a file that has left the listing for a place where no survey looks. */
export function changesBetween(before: Survey, after: Survey, isGone: (path: string) => boolean): FileDelta[] {
  if (before.entries === after.entries) return [];
  let inodes: Set<number> | undefined;
  const wasMovedIn = ({ birthtimeMs, stamp }: Entry): boolean => {
    if (birthtimeMs <= 0 || !isSurelyBefore(birthtimeMs, before.startedAt)) return false;
    inodes ??= new Set([...before.entries.values()].map((entry) => entry.stamp.ino));
    return !inodes.has(stamp.ino);
  };

  const deltas: FileDelta[] = [];
  const add = (path: string, old: Entry | undefined, now: Entry | undefined): void => {
    const delta = deltaOf(path, old, now, (old ? after : before).layout.folders);
    if (now && wasMovedIn(now)) delta.unrestorable ??= MOVED_IN;
    deltas.push(delta);
  };
  for (const [path, now] of after.entries) {
    const old = before.entries.get(path);
    if (old ? !sameVersion(old.version, now.version) : !isHidden(before, path)) add(path, old, now);
  }
  for (const [path, old] of before.entries) {
    if (!after.entries.has(path) && (!isHidden(after, path) || isGone(path))) add(path, old, undefined);
  }
  return deltas.sort(byPath);
}
