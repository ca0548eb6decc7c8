import { basename, dirname, join, resolve } from 'node:path';
import { destinationOf, foldersAbove, relativeInside, treeAbove } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { deltaOf, folderDelta } from './changes.js';
import { type FileDelta, type FileVersion, sameVersion } from './file-delta.js';
import type { Entry } from './read-file.js';

/** A few named files at one time, and the folders above them that exist. */
export interface KnownFiles {
  entries: Map<string, Entry | undefined>;
  folders: Set<string>;
  /** Named folders that are too large to keep. Each ends in `/`. */
  trees: Map<string, FileVersion>;
}

/** An edit may replace a link or write through it, so both count. Names outside the root stay absolute. */
export function namesReachedBy(root: string, paths: Iterable<string>): string[] {
  const files = [...paths].flatMap((path) => {
    const file = resolve(root, path);
    return [join(destinationOf(dirname(file)) ?? dirname(file), basename(file)), destinationOf(file) ?? file];
  });
  return [...new Set(files)].map((file) => relativeInside(root, file) ?? file).sort();
}

export function foldersOf(root: string, names: Iterable<string>): Set<string> {
  const folders = new Set([...names].flatMap((name) => [name, ...foldersAbove(name)]));
  return new Set([...folders].filter((folder) => tryLstat(resolve(root, folder))?.isDirectory()));
}

export function changesOfKnown(before: KnownFiles, after: KnownFiles): FileDelta[] {
  const isUnseen = (path: string, { trees }: KnownFiles): boolean => treeAbove(trees, path) !== undefined;
  const files = [...new Set([...before.entries.keys(), ...after.entries.keys()])]
    .filter((path) => [before, after].every((known) => known.entries.has(path) || !isUnseen(path, known)))
    .map((path) => {
      const old = before.entries.get(path);
      return deltaOf(path, old, after.entries.get(path), (old ? after : before).folders);
    });
  const trees = [...new Set([...before.trees.keys(), ...after.trees.keys()])]
    .filter((path) => after.trees.has(path) || !after.folders.has(path.slice(0, -1)))
    .map((path) => folderDelta(path, before.trees.get(path) ?? null, after.trees.get(path) ?? null));
  return [...files, ...trees].filter((delta) => !sameVersion(delta.before, delta.after));
}
