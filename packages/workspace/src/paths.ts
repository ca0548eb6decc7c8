import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { attempt, isAbsent } from './errors.js';

const MAX_LINKS = 40;

/** `path` relative to `root` with `/` ('' for the root itself), or undefined if it is spelled outside it. */
export function relativeInside(root: string, path: string): string | undefined {
  const parts = relative(root, resolve(root, path)).split(sep);
  const inner = parts.join('/');
  return parts[0] === '..' || isAbsolute(inner) ? undefined : inner;
}

/** The folders above a relative path, nearest first. */
export function* foldersAbove(path: string): Generator<string> {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) yield path.slice(0, end);
}

/** Where a write to this absolute path would land, even through a dangling link. Undefined if that cannot be told. */
export function destinationOf(path: string, links = 0): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isAbsent(error) || links > MAX_LINKS || dirname(path) === path) return undefined;
  }
  const folder = destinationOf(dirname(path), links);
  if (folder === undefined) return undefined;
  const place = join(folder, basename(path));
  const target = attempt(() => readlinkSync(place));
  if (target === undefined) return place;
  // Not `join`, which would fold a `..` before the links in front of it are followed.
  return destinationOf(isAbsolute(target) ? target : folder + sep + target, links + 1);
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

/** Follows the links in as much of an absolute path as exists. */
export const realPath = (path: string): string => destinationOf(path) ?? path;
