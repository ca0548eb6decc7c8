// The supervisor hears of a call before it is made and never learns its result, so failure is foretold from the disk.

import { constants, opendirSync } from 'node:fs';
import { attempt } from '@epiphany/workspace';
import { AT_FDCWD, bytesOf, type Caller, type Place } from './caller.js';
import { linux } from './linux.js';

const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_EXCL, O_NOFOLLOW, W_OK } = constants;
export const WRITING_FLAGS = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
const [AT_SYMLINK_NOFOLLOW, AT_REMOVEDIR, AT_SYMLINK_FOLLOW] = [0x100, 0x200, 0x400];
const [RENAME_NOREPLACE, RENAME_EXCHANGE] = [1, 2];

/** A path that a call names. Its place is unknown if its folder cannot be found. */
export interface Named {
  text: string;
  place: Place | undefined;
}

export interface Effect {
  /** What the call would change, or give another name to. */
  touches: Named[];
  /** Whose content or mode it will change. A folder is here only if it is renamed. */
  writes: Place[];
  /** The folders that it renames. */
  renames?: [from: Place, to: Place][];
}

const NONE: Effect = { touches: [], writes: [] };

/** The positions of the arguments that hold a path and the folder that it starts from. */
type At = [path: number, from?: number];

function named(caller: Caller, [path, from]: At, follow = false): Named {
  const text = caller.text(path);
  return { text, place: caller.place(from === undefined ? AT_FDCWD : caller.int(from), text, follow) };
}

/** Root may write anything, but not in the sandbox, so the owner's bit is asked too. */
const mayWrite = (caller: Caller, { folder }: Place, name: string, mode: number): boolean =>
  (!caller.isConfined || (mode & 0o222) !== 0) && linux.faccessat(folder, bytesOf(`${name}\0`), W_OK, 0) === 0;
const mayWriteIn = (caller: Caller, place: Place): boolean => mayWrite(caller, place, '.', place.folderStats.mode);

function effect(target: Named, applies: (place: Place) => boolean, writes: (place: Place) => boolean): Effect {
  const { place } = target;
  if (place && !applies(place)) return NONE;
  return { touches: [target], writes: place?.hostPath && writes(place) ? [place] : [] };
}

function open(caller: Caller, at: At, flags: number): Effect {
  if (!(flags & WRITING_FLAGS)) return NONE;
  const isExclusive = (flags & O_CREAT) !== 0 && (flags & O_EXCL) !== 0;
  return effect(
    named(caller, at, !isExclusive && !(flags & O_NOFOLLOW)),
    ({ entry }) =>
      entry ? entry.isFile() && !isExclusive && (flags & WRITING_FLAGS) !== O_CREAT : (flags & O_CREAT) !== 0,
    (place) => (place.entry ? mayWrite(caller, place, place.name, place.entry.mode) : mayWriteIn(caller, place)),
  );
}

const create = (caller: Caller, at: At, isWrite: boolean): Effect =>
  effect(
    named(caller, at),
    ({ entry }) => !entry,
    (place) => isWrite && mayWriteIn(caller, place),
  );

const remove = (caller: Caller, at: At, flags = 0): Effect =>
  effect(
    named(caller, at),
    ({ entry }) => entry !== undefined,
    (place) => !(flags & AT_REMOVEDIR) && !place.entry?.isDirectory() && mayWriteIn(caller, place),
  );

const chmod = (caller: Caller, target: Named): Effect =>
  effect(
    target,
    ({ entry }) => entry !== undefined,
    (place) => place.entry?.isFile() === true && mayWriteIn(caller, place),
  );

function link(caller: Caller, from: At, to: At, flags = 0): Effect {
  const source = named(caller, from, (flags & AT_SYMLINK_FOLLOW) !== 0);
  // With flags, the source may be an open file that has no name yet.
  const made = create(caller, to, flags !== 0 || source.place?.entry?.isDirectory() === false);
  return { touches: [source, ...made.touches], writes: made.writes };
}

function isEmptyFolder({ folder, name }: Place): boolean {
  const entries = attempt(() => opendirSync(bytesOf(`/proc/self/fd/${folder}/${name}`), { bufferSize: 1 }));
  const isEmpty = entries?.readSync() === null;
  entries?.closeSync();
  return isEmpty;
}

function rename(caller: Caller, from: At, to: At, flags = 0): Effect {
  const touches = [named(caller, from), named(caller, to)];
  const [source, target] = touches.map(({ place }) => place);
  if (!source || !target) return { touches, writes: [] };
  // `mv a folder` first tries to rename a to the folder, which must not then stand for all that is in it.
  if (!source.entry || (target.entry && flags & RENAME_NOREPLACE)) return NONE;
  const isFolder = source.entry.isDirectory();
  const fits =
    flags & RENAME_EXCHANGE
      ? target.entry !== undefined
      : !target.entry || (target.entry.isDirectory() ? isFolder && isEmptyFolder(target) : !isFolder);
  const works =
    fits && source.entry.dev === target.folderStats.dev && mayWriteIn(caller, source) && mayWriteIn(caller, target);
  if (!works) return { touches, writes: [] };
  const renames: Effect['renames'] = isFolder ? [[source, target]] : [];
  if (flags & RENAME_EXCHANGE && target.entry?.isDirectory()) renames.push([target, source]);
  return { touches, writes: [source, target], renames };
}

export const FILE_CALLS: Record<string, (caller: Caller) => Effect> = {
  open: (c) => open(c, [0], c.int(1)),
  openat: (c) => open(c, [1, 0], c.int(2)),
  openat2: (c) => open(c, [1, 0], c.bytes(2, 8).readInt32LE()),
  creat: (c) => open(c, [0], O_WRONLY | O_CREAT),
  truncate: (c) => open(c, [0], O_WRONLY),
  mkdir: (c) => create(c, [0], false),
  mkdirat: (c) => create(c, [1, 0], false),
  mknod: (c) => create(c, [0], true),
  mknodat: (c) => create(c, [1, 0], true),
  symlink: (c) => create(c, [1], true),
  symlinkat: (c) => create(c, [2, 1], true),
  link: (c) => link(c, [0], [1]),
  linkat: (c) => link(c, [1, 0], [3, 2], c.int(4)),
  unlink: (c) => remove(c, [0]),
  unlinkat: (c) => remove(c, [1, 0], c.int(2)),
  rmdir: (c) => remove(c, [0], AT_REMOVEDIR),
  rename: (c) => rename(c, [0], [1]),
  renameat: (c) => rename(c, [1, 0], [3, 2]),
  renameat2: (c) => rename(c, [1, 0], [3, 2], c.int(4)),
  chmod: (c) => chmod(c, named(c, [0], true)),
  fchmod: (c) => chmod(c, { text: '', place: c.place(c.int(0), '', false) }),
  fchmodat: (c) => chmod(c, named(c, [1, 0], true)),
  fchmodat2: (c) => chmod(c, named(c, [1, 0], !(c.int(3) & AT_SYMLINK_NOFOLLOW))),
};
