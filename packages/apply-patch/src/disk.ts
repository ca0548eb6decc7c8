import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { errnoOf } from '@epiphany/protocol';
import { PatchError } from './errors.js';
import { MAX_FILE_BYTES, MEBIBYTE } from './limits.js';

export interface FileEntry {
  content: Buffer;
  /** Absent for a new file, which gets the defaults. */
  access?: { mode: number; uid: number; gid: number };
  /** How many names the file has. */
  links?: number;
}

/** What stands at a path: a file, a symbolic link, or nothing. */
export type Entry = FileEntry | { link: string } | null;

const MAX_LINKS = 40;

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errnoOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function readEntry(path: string): Entry {
  const stats = statOf(path);
  if (!stats) return null;
  if (stats.isSymbolicLink()) return { link: readlinkSync(path) };
  if (stats.isDirectory()) throw new PatchError(`${path} is a folder. A patch names files, one at a time.`);
  if (!stats.isFile()) throw new PatchError(`${path} is not a regular file, so a patch cannot change it.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new PatchError(`${path} is over the limit of ${MAX_FILE_BYTES / MEBIBYTE} MiB. Change it with a command.`);
  }
  return {
    content: readFileSync(path),
    access: { mode: stats.mode & 0o7777, uid: stats.uid, gid: stats.gid },
    links: stats.nlink,
  };
}

export function sameEntry(a: Entry, b: Entry): boolean {
  if (!a || !b) return a === b;
  if ('link' in a) return 'link' in b && a.link === b.link;
  return 'content' in b && a.content.equals(b.content) && a.access?.mode === b.access?.mode;
}

/** The path with the links in its folders resolved, but not a link that it names itself. It need not exist. */
export function placeOf(path: string, links = { followed: 0 }): string {
  const parent = dirname(path);
  return parent === path ? path : join(targetOf(parent, links), basename(path));
}

/** The path with every link resolved, even one that dangles. */
export function targetOf(path: string, links = { followed: 0 }): string {
  const place = placeOf(path, links);
  if (!statOf(place)?.isSymbolicLink()) return place;
  if (++links.followed > MAX_LINKS) throw new PatchError(`${path} is a loop of symbolic links.`);
  const link = readlinkSync(place);
  return targetOf(isAbsolute(link) ? link : `${dirname(place)}/${link}`, links);
}
