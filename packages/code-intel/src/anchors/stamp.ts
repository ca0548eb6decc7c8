import { statSync, type Stats } from 'node:fs';

/** What `stat` says of a path, which is enough to tell that it has not changed. */
export interface Stamp {
  kind: 'file' | 'folder' | 'none';
  size: number;
  ino: number;
  mtimeMs: number;
  /** No program can set this time back, so it shows an edit that keeps the size and the mtime. */
  ctimeMs: number;
  /** It was taken so soon after a write that a second write could have the same times. */
  isRacy: boolean;
}

const NONE: Stamp = { kind: 'none', size: 0, ino: 0, mtimeMs: 0, ctimeMs: 0, isRacy: false };

function stat(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    // A loop of links, a file in a folder's place, no permission: there is nothing to read.
    return undefined;
  }
}

/** Gives back `known` itself if the path is certainly as it was then. */
export function restamp(file: string, known?: Stamp): Stamp {
  const stats = stat(file);
  if (!stats) return NONE;
  const { size, ino, mtimeMs, ctimeMs } = stats;
  const isSame = known?.ctimeMs === ctimeMs && known.mtimeMs === mtimeMs && known.size === size && known.ino === ino;
  if (isSame && !known.isRacy) return known;
  const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'none';
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 25;
  return { kind, size, ino, mtimeMs, ctimeMs, isRacy: Math.abs(Date.now() - ctimeMs) < tickMs };
}
