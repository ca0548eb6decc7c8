import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { attempt, isAbsent } from './errors.js';
import { tryLstat } from './stamp.js';

const MAX_LINKS = 40;

/** `path` relative to `root` with `/` ('' for the root itself), or undefined if it is spelled outside it. */
export function relativeInside(root: string, path: string): string | undefined {
  const parts = relative(root, resolve(root, path)).split(sep);
  const inner = parts.join('/');
  return parts[0] === '..' || isAbsolute(inner) ? undefined : inner;
}

/** An absolute folder and those above it, nearest first. */
export function selfAndParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...selfAndParents(dirname(folder))];
}

/** The folders above a relative path, nearest first. */
export function* foldersAbove(path: string): Generator<string> {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) yield path.slice(0, end);
}

/** '' for a name in the root. */
export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** The nearest folder above a relative path that is among these, which are named with a closing slash. */
export const treeAbove = (trees: { has(tree: string): boolean }, path: string): string | undefined =>
  [...foldersAbove(path)].find((folder) => trees.has(`${folder}/`));

export function isBelowAny(folders: ReadonlySet<string>, path: string): boolean {
  for (let folder = parentOf(path); folder && folders.size > 0; folder = parentOf(folder))
    if (folders.has(folder)) return true;
  return false;
}

function follow(path: string, links: { followed: number }): string {
  const real = attempt(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const place = join(follow(dirname(path), links), basename(path));
  const target = tryLstat(place)?.isSymbolicLink() ? attempt(() => readlinkSync(place)) : undefined;
  if (target === undefined || ++links.followed > MAX_LINKS) return place;
  // Not `join`, which would fold a `..` before the links in front of it are followed.
  return follow(isAbsolute(target) ? target : dirname(place) + sep + target, links);
}

/** Follows the links in as much of an absolute path as can be seen, even a link that dangles. */
export const realPath = (path: string): string => follow(path, { followed: 0 });

/** Where a write to this absolute path would land. Undefined if that cannot be told, as in a loop of links. */
export function destinationOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    return isAbsent(error) ? realPath(path) : undefined;
  }
}

/**
 * The absolute form of `path`, or undefined if it leaves `root` by `..`, as an absolute path or through a symlink.
 * The path need not exist.
 */
export function resolveInside(root: string, path: string): string | undefined {
  const realRoot = destinationOf(resolve(root));
  if (realRoot === undefined) return undefined;
  const inner = relativeInside(root, path) ?? (isAbsolute(path) ? relativeInside(realRoot, path) : undefined);
  if (inner === undefined) return undefined;
  const destination = destinationOf(join(realRoot, inner));
  if (destination === undefined || relativeInside(realRoot, destination) === undefined) return undefined;
  return resolve(root, inner);
}
