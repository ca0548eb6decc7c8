import { Pace } from '../pace.js';
import { isSettled, sameStamp, type Stamp, stampOf, tryStat } from '../stamp.js';
import type { Scan } from './scan.js';

/**
 * All that a scan was made from, by absolute path: folders, ignore files and git's index. Null stands for a file that
 * was absent, or in place of the whole list if some of it was too new to vouch for. Plain JSON.
 */
export type Witnesses = { path: string; stamp: Stamp | null }[] | null;

/** `root` is as the caller spelled it, so that a link that is pointed elsewhere counts as a change. */
export function witnessesOf(root: string, scan: Scan, scannedAt: number): Promise<Witnesses> {
  const folders = [...scan.folders, ...scan.unreadableFolders].map((path) => `${scan.root}/${path}`);
  return witnessesAt([root, ...scan.settings, ...folders], scannedAt);
}

export async function witnessesAt(paths: readonly string[], scannedAt: number): Promise<Witnesses> {
  const witnesses: Witnesses = [];
  const pace = new Pace();
  for (const path of new Set(paths)) {
    if (pace.due) await pace.rest();
    const stats = tryStat(path);
    if (stats && !isSettled(stats, scannedAt)) return null;
    witnesses.push({ path, stamp: stats ? stampOf(stats) : null });
  }
  return witnesses;
}

/** Whether a new scan would surely give the same names. It runs no git and reads no folder. */
export async function stillHolds({ witnesses }: { witnesses: Witnesses }): Promise<boolean> {
  if (!witnesses) return false;
  const pace = new Pace();
  for (const { path, stamp } of witnesses) {
    if (pace.due) await pace.rest();
    if (!sameStamp(stamp ?? undefined, tryStat(path))) return false;
  }
  return true;
}
