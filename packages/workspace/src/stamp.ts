import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { attempt } from './errors.js';

/** What the file system says of a file. Programs can forge size and mtime, but not ctime. */
export type Stamp = Pick<Stats, 'size' | 'mode' | 'ino' | 'mtimeMs' | 'ctimeMs'>;

const FINE_TICK_MS = 30;
const COARSE_TICK_MS = 2_100;

export const stampOf = ({ size, mode, ino, mtimeMs, ctimeMs }: Stamp): Stamp => ({ size, mode, ino, mtimeMs, ctimeMs });

export const tryLstat = (path: string): Stats | undefined => attempt(() => lstatSync(path, { throwIfNoEntry: false }));

export const tryStat = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }));

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino && a.mode === b.mode
  );
}

/** Whether a file system's time is surely before the clock's. Whole seconds betray a coarse file system. */
export function isSurelyBefore(fileTimeMs: number, clockMs: number): boolean {
  return fileTimeMs + (fileTimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS) < clockMs;
}

/**
 * Whether a stamp vouches for what was read from `readAt` on. A second write within one tick of the file system's
 * clock leaves the same stamp, so a file that had only just changed must be read again.
 */
export const isSettled = (stamp: Stamp, readAt: number): boolean => isSurelyBefore(stamp.ctimeMs, readAt);

/** What a rename leaves as it was. An inode alone is soon used again. */
export function identityOf(folder: string): string | undefined {
  const stats = tryLstat(folder);
  return stats?.isDirectory() && stats.birthtimeMs > 0 ? `${stats.dev} ${stats.ino} ${stats.birthtimeMs}` : undefined;
}

/** A folder that cannot be read has none. */
export const entriesIn = (folder: string): Dirent[] =>
  attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
