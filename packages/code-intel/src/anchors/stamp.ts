import { isSettled, sameStamp, type Stamp as FileStamp, stampOf, tryStat } from '@epiphany/workspace';

/** What `stat` says of a path, which is enough to tell that it has not changed. */
export interface Stamp extends FileStamp {
  kind: 'file' | 'folder' | 'none';
  /** It was taken so soon after a write that a second write could have the same times. */
  isRacy: boolean;
}

const NONE: Stamp = { kind: 'none', size: 0, mode: 0, ino: 0, mtimeMs: 0, ctimeMs: 0, isRacy: false };

/** Gives back `known` itself if the path is certainly as it was then. `readAt` is when its reading began, by default now. */
export function restamp(file: string, known?: Stamp, readAt?: number): Stamp {
  const stats = tryStat(file);
  if (!stats) return NONE;
  if (known && !known.isRacy && sameStamp(known, stats)) return known;
  const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'none';
  return { ...stampOf(stats), kind, isRacy: !isSettled(stats, readAt ?? Date.now()) };
}
