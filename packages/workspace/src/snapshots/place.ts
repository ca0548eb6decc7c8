import { type Dirent, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../errors.js';
import { parentOf, relativeInside } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { type FileDelta, type FileVersion, isFolderDelta } from './file-delta.js';
import { type Entry, MAX_READ_BYTES, MEGABYTE, readEntry, TOO_LARGE } from './read-file.js';

/** What is at a path now, seen without following any symlink. */
export interface Place {
  version: FileVersion | null;
  /** Why nothing may be done here. */
  fault?: string | undefined;
  /** What must go before a file can be put here: a file or link above it, or the files in a folder of its name. */
  obstacles: string[];
  /** How many folders above it do not exist. */
  missingFolders: number;
}

type Named = Pick<FileDelta, 'path' | 'outside'>;

const MAX_OBSTACLES = 200_000;
const TOO_LARGE_TO_READ = `it is over ${MAX_READ_BYTES / MEGABYTE} MB, which is too much to keep before replacing it`;

/** Paths come back from storage, so they are checked like any input. */
function faultOfPath(root: string, { path, outside }: Named): string | undefined {
  if (!path || (outside ? resolve(path) : relativeInside(root, path)) !== path) return 'it is outside the workspace';
  return /(^|\/)\.git(\/|$)/i.test(path) ? "it is one of git's own files" : undefined;
}

/** By folder, the topmost name at or above it that is not a real folder. It holds while nothing is written. */
export type Breaks = Map<string, string | undefined>;

/** The topmost name above a path that is not a real folder. */
export function breakAbove(root: string, path: string, known: Breaks = new Map()): string | undefined {
  const folder = parentOf(path);
  if (folder === '' || known.has(folder)) return known.get(folder);
  const broken =
    breakAbove(root, folder, known) ?? (tryLstat(resolve(root, folder))?.isDirectory() ? undefined : folder);
  known.set(folder, broken);
  return broken;
}

export async function lookAt(
  root: string,
  named: Named,
  breaks?: Breaks,
): Promise<Place & { entry?: Entry; bytes?: Buffer }> {
  const nothing = { version: null, obstacles: [], missingFolders: 0 };
  const { path } = named;
  if (isFolderDelta(named)) return tryLstat(resolve(root, path)) ? { ...nothing, fault: 'it is a folder' } : nothing;
  const fault = faultOfPath(root, named);
  if (fault) return { ...nothing, fault };
  const broken = breakAbove(root, path, breaks);
  if (broken !== undefined) {
    const missingFolders = path.split('/').length - broken.split('/').length;
    return { ...nothing, missingFolders, obstacles: tryLstat(resolve(root, broken)) ? [broken] : [] };
  }
  const found = await readEntry(resolve(root, path), MAX_READ_BYTES);
  if (found)
    return {
      ...nothing,
      ...found,
      version: found.entry.version,
      fault: found.entry.fault === TOO_LARGE ? TOO_LARGE_TO_READ : found.entry.fault,
    };
  const stats = tryLstat(resolve(root, path));
  if (!stats) return nothing;
  return { ...nothing, obstacles: stats.isDirectory() ? filesUnder(root, path) : [path] };
}

function filesUnder(root: string, top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    const entries: Dirent[] | undefined = attempt(() => readdirSync(resolve(root, folder), { withFileTypes: true }));
    if (!entries || files.length > MAX_OBSTACLES) return [folder];
    for (const entry of entries) (entry.isDirectory() ? folders : files).push(`${folder}/${entry.name}`);
  }
  return files;
}
