import { basename, dirname, join, resolve } from 'node:path';
import { destinationOf, foldersAbove, relativeInside } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { deltaOf } from './changes.js';
import { type FileDelta, sameVersion } from './file-delta.js';
import type { Entry } from './read-file.js';

/** A few named files at one time, and the folders above them that exist. */
export interface KnownFiles {
  entries: Map<string, Entry | undefined>;
  folders: Set<string>;
}

/** An edit may replace a link or write through it, so both count. Names outside the root stay absolute. */
export function namesReachedBy(root: string, paths: Iterable<string>): string[] {
  const files = [...paths].flatMap((path) => {
    const file = resolve(root, path);
    return [join(destinationOf(dirname(file)) ?? dirname(file), basename(file)), destinationOf(file) ?? file];
  });
  return [...new Set(files)].map((file) => relativeInside(root, file) ?? file).sort();
}

export function foldersOf(root: string, names: string[]): Set<string> {
  const folders = names.flatMap((name) => [...foldersAbove(name)]);
  return new Set(folders.filter((folder) => tryLstat(resolve(root, folder))?.isDirectory()));
}

export function changesOfKnown(before: KnownFiles, after: KnownFiles): FileDelta[] {
  return [...before.entries]
    .map(([path, old]) => deltaOf(path, old, after.entries.get(path), (old ? after : before).folders))
    .filter((delta) => !sameVersion(delta.before, delta.after));
}
