import { type FileDelta, type FileVersion, sameVersion } from '@epiphany/workspace';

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
