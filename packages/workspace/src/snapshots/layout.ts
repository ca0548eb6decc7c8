import { type Stats, statSync } from 'node:fs';
import { attempt } from '../errors.js';
import { scanWorkspace } from '../listing/scan.js';
import { Pace } from '../pace.js';
import { isSettled, type Stamp, sameStamp, stampOf } from '../stamp.js';

/** Which names a workspace has. It holds until a folder, an ignore file or git's index changes. */
export interface Layout {
  root: string;
  /** Listed files and symlinks, sorted. `file` is absolute. */
  listed: { path: string; file: string }[];
  /** Every folder that is known to exist. */
  folders: Set<string>;
  /** What exists but is not looked at. Folders end in `/`. */
  hidden: Set<string>;
  warnings: string[];
  /** By absolute path, all that the layout was made from. Undefined if some of it was too new to vouch for. */
  witnesses: Map<string, Stamp | undefined> | undefined;
}

const tryStat = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }));

export async function readLayout(root: string, exclude: string[]): Promise<Layout> {
  const scannedAt = Date.now();
  const scan = await scanWorkspace(root, { exclude });
  const absolute = (path: string): string => `${scan.root}/${path}`;
  const hidden = [...scan.ignored, ...scan.specials, ...scan.unreadableFolders.map((folder) => `${folder}/`)];
  const hiddenFolders = hidden.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  const sources = [root, ...scan.settings, ...[...scan.folders, ...scan.unreadableFolders].map(absolute)];
  return {
    root: scan.root,
    listed: [...scan.files, ...scan.links].sort().map((path) => ({ path, file: absolute(path) })),
    folders: new Set([...scan.folders, ...hiddenFolders]),
    hidden: new Set(hidden),
    warnings: [
      ...scan.withoutGit.map(
        (top) =>
          `Git is missing or refuses ${top}, so snapshots go by its ignore files alone, and miss tracked files that those match.`,
      ),
      ...scan.unreadableFolders.map((folder) => `${folder}/ is not in snapshots: it cannot be read.`),
    ],
    witnesses: await stampAll(sources, scannedAt),
  };
}

async function stampAll(paths: string[], readAt: number): Promise<Layout['witnesses']> {
  const stamps = new Map<string, Stamp | undefined>();
  const pace = new Pace();
  for (const path of paths) {
    if (pace.due) await pace.rest();
    const stats = tryStat(path);
    if (stats && !isSettled(stats, readAt)) return undefined;
    stamps.set(path, stats && stampOf(stats));
  }
  return stamps;
}

export async function stillHolds({ witnesses }: Layout): Promise<boolean> {
  if (!witnesses) return false;
  const pace = new Pace();
  for (const [path, stamp] of witnesses) {
    if (pace.due) await pace.rest();
    if (!sameStamp(stamp, tryStat(path))) return false;
  }
  return true;
}
