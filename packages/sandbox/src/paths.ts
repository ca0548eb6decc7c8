import { accessSync, constants, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';

const MAX_LINKS = 40;

/** True for the folder itself, too. Both paths are absolute and normal. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/** The entry itself, not what it links to; undefined if there is none that we can see. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Where a write to `path` would land. The path need not exist, and links are followed even if they dangle. */
export function realPath(path: string, links = { followed: 0 }): string {
  try {
    return realpathSync.native(path);
  } catch {
    const place = join(realPath(dirname(path), links), basename(path));
    if (!entryAt(place)?.isSymbolicLink() || ++links.followed > MAX_LINKS) return place;
    const link = readlinkSync(place);
    return realPath(isAbsolute(link) ? link : `${dirname(place)}/${link}`, links);
  }
}

/** Looks on PATH, but not in relative folders or `node_modules`, which a confined command may have written to. */
export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.includes('/node_modules/'))
    .map((folder) => join(folder, name))
    .find((path) => entryAt(path) && isExecutable(path));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
