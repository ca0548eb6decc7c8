import { isAbsolute } from 'node:path';
import { foldersAbove, treeAbove } from '../paths.js';
import { isSurelyBefore } from '../stamp.js';
import { byPath, type FileDelta, type FileVersion, FOLDER_MODE, sameVersion } from './file-delta.js';
import { misnamedChanges } from './misnamed.js';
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
  if (isAbsolute(path)) delta.outside = true;
  if (old?.ignored || now?.ignored) delta.ignored = true;
  if (!old || !now) delta.folders = countFolders(path, (folder) => !foldersWithout.has(folder));
  if (old?.fault) delta.unkept = old.fault;
  return delta;
}

/** A change to a folder that is not kept. Its versions only tell one state of it from another. */
export function folderDelta(path: string, before: FileVersion | null, after: FileVersion | null): FileDelta {
  const delta: FileDelta = { path, before, after, ...(isAbsolute(path) && { outside: true }) };
  if (!after) return { ...delta, unkept: 'it was removed, and is lost: snapshots do not keep such a folder' };
  return { ...delta, unrestorable: `it was ${before ? 'changed' : 'made'}, and snapshots do not keep such a folder` };
}

/** A change somewhere inside such a folder. */
export const changedFolder = (path: string): FileDelta =>
  folderDelta(path, { oid: 'before', mode: FOLDER_MODE }, { oid: 'after', mode: FOLDER_MODE });

/** Whether the survey cannot tell if this file existed. */
export function isHidden({ layout: { hidden } }: Survey, path: string): boolean {
  return hidden.has(path) || treeAbove(hidden, path) !== undefined;
}

function treeChanges(before: Survey, after: Survey, isGone: (path: string) => boolean): FileDelta[] {
  return [...new Set([...before.trees.keys(), ...after.trees.keys()])].flatMap((path) => {
    const [old, now] = [before.trees.get(path), after.trees.get(path)];
    if (!now) return old && isGone(path) ? [folderDelta(path, old.version, null)] : [];
    // A folder that was there and has only become ignored, or large, is no change.
    const isNews = old ? !sameVersion(old.version, now.version) : !before.layout.folders.has(path.slice(0, -1));
    return isNews && !now.quiet ? [folderDelta(path, old?.version ?? null, now.version)] : [];
  });
}

/** `isGone` settles the case of a file that has left the listing for a place where no survey looks. */
export function changesBetween(before: Survey, after: Survey, isGone: (path: string) => boolean): FileDelta[] {
  const deltas = [...treeChanges(before, after, isGone), ...misnamedChanges(before.misnamed, after.misnamed)];
  let inodes: Set<number> | undefined;
  const wasMovedIn = ({ birthtimeMs, stamp }: Entry): boolean => {
    if (birthtimeMs <= 0 || !isSurelyBefore(birthtimeMs, before.startedAt)) return false;
    inodes ??= new Set(Array.from(before.entries, ([, entry]) => entry.stamp.ino));
    return !inodes.has(stamp.ino);
  };

  const add = (path: string, old: Entry | undefined, now: Entry | undefined): void => {
    const delta = deltaOf(path, old, now, (old ? after : before).layout.folders);
    if (now && now.stamp.ino !== old?.stamp.ino && wasMovedIn(now)) delta.unrestorable = MOVED_IN;
    deltas.push(delta);
  };
  for (const path of before.entries.differences(after.entries)) {
    const [old, now] = [before.entries.get(path), after.entries.get(path)];
    if (
      old && now
        ? !sameVersion(old.version, now.version)
        : now
          ? !isHidden(before, path)
          : !isHidden(after, path) || isGone(path)
    )
      add(path, old, now);
  }
  return deltas.sort(byPath);
}

/** Of the files that were moved in, those whose origin can be put back are not the only copy after all. */
export function withOrigins(deltas: FileDelta[]): FileDelta[] {
  const kept = new Set(deltas.flatMap(({ before, after, unkept }) => (before && !after && !unkept ? before.oid : [])));
  return deltas.map((delta) => {
    const { unrestorable, ...rest } = delta;
    return unrestorable === MOVED_IN && delta.after && kept.has(delta.after.oid) ? rest : delta;
  });
}
