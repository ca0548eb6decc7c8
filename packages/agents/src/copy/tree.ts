import { dirname, join } from 'node:path';
import { type FileDelta, type FileVersion, foldersAbove, realPath, sameVersion, tryLstat } from '@epiphany/workspace';

/** The files of a worktree, by their path from its top. */
export type Tree = ReadonlyMap<string, FileVersion>;

export const versionAt = (tree: Tree, path: string): FileVersion | null => tree.get(path) ?? null;

/** The changes that lead from one tree to another, sorted by path. */
export function deltasBetween(from: Tree, to: Tree): FileDelta[] {
  return [...new Set([...from.keys(), ...to.keys()])]
    .filter((path) => !sameVersion(versionAt(from, path), versionAt(to, path)))
    .sort()
    .map((path) => ({ path, before: versionAt(from, path), after: versionAt(to, path) }));
}

export function setVersion(tree: Map<string, FileVersion>, path: string, version: FileVersion | null): void {
  if (version) tree.set(path, version);
  else tree.delete(path);
}

/** A deletion takes along only the folders that have gone on the side that made it, at `top`. */
export function withFolders(delta: FileDelta, top: string): FileDelta {
  if (delta.after) return delta;
  const isGone = (folder: string): boolean => !tryLstat(join(top, folder))?.isDirectory();
  return { ...delta, folders: [...foldersAbove(delta.path)].filter(isGone).length };
}

/** Whether no link lies on the way to a path. */
export function isPlainPath(top: string, path: string): boolean {
  const folder = dirname(join(top, path));
  return realPath(folder) === folder;
}
