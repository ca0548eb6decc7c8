import { hash } from 'node:crypto';
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  type Stats,
} from 'node:fs';
import { isAbsent } from '../errors.js';
import { Pace } from '../pace.js';
import { isSettled, type Stamp, stampOf, tryLstat } from '../stamp.js';
import { type FileVersion, LINK_MODE } from './file-delta.js';
import { oidOf, startOid } from './object-store.js';

export const MEGABYTE = 1 << 20;
/** Larger files are hashed, but not kept. */
export const MAX_KEPT_BYTES = 16 * MEGABYTE;
/** Larger files are not read at all: their stamp stands for their content. */
export const MAX_READ_BYTES = 256 * MEGABYTE;

export interface Entry {
  version: FileVersion;
  stamp: Stamp;
  /** Whether the same stamp means the same version. */
  settled: boolean;
  birthtimeMs: number;
  /** Why its bytes are not kept. */
  fault?: string;
  ignored?: true | undefined;
}

export const TOO_LARGE = `it is over ${MAX_KEPT_BYTES / MEGABYTE} MB`;
const UNREADABLE = 'it cannot be read';

export function entryOf(stats: Stats, oid: string, settled: boolean): Entry {
  const mode = stats.isSymbolicLink() ? LINK_MODE : (constants.S_IFREG | (stats.mode & 0o777)).toString(8);
  return { version: { oid, mode }, stamp: stampOf(stats), settled, birthtimeMs: stats.birthtimeMs };
}

/** A file or symlink as it is now, with its bytes if they are at most `maxBytes`. Undefined if neither is there. */
export async function readEntry(file: string, maxBytes: number): Promise<{ entry: Entry; bytes?: Buffer } | undefined> {
  const readAt = Date.now();
  const found = (stats: Stats, oid: string): Entry => entryOf(stats, oid, isSettled(stats, readAt));
  let fd: number | undefined;
  try {
    const named = lstatSync(file);
    if (named.isSymbolicLink()) {
      const bytes = readlinkSync(file, 'buffer');
      return { entry: found(named, oidOf(bytes)), bytes };
    }
    if (!named.isFile()) return undefined;
    // It may have become a link or a FIFO since.
    fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(fd);
    if (!stats.isFile()) return undefined;
    if (stats.size <= maxBytes) {
      const bytes = readFileSync(fd);
      return { entry: found(stats, oidOf(bytes)), bytes };
    }
    const oid = stats.size <= MAX_READ_BYTES ? await hashInPieces(fd, stats.size) : oidOfStamp(stats);
    return { entry: { ...found(stats, oid), fault: TOO_LARGE } };
  } catch (error) {
    const stats = isAbsent(error) ? undefined : tryLstat(file);
    // Never settled, because the fault may pass without the file changing.
    return stats && { entry: { ...entryOf(stats, oidOfStamp(stats), false), fault: UNREADABLE } };
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

export const oidOfStamp = (stats: Stats): string => hash('sha1', JSON.stringify(stampOf(stats)));

async function hashInPieces(fd: number, size: number): Promise<string> {
  const hash = startOid(size);
  const piece = Buffer.allocUnsafe(MEGABYTE);
  const pace = new Pace();
  for (let left = size; left > 0; left -= piece.length) {
    hash.update(piece.subarray(0, readSync(fd, piece)));
    if (pace.due) await pace.rest();
  }
  return hash.digest('hex');
}
