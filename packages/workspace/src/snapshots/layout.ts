import { scanWorkspace } from '../listing/scan.js';
import { type Witnesses, witnessesOf } from '../listing/witnesses.js';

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
  witnesses: Witnesses;
}

export async function readLayout(root: string, exclude: string[]): Promise<Layout> {
  const scannedAt = Date.now();
  const scan = await scanWorkspace(root, { exclude });
  const absolute = (path: string): string => `${scan.root}/${path}`;
  const hidden = [...scan.ignored, ...scan.specials, ...scan.unreadableFolders.map((folder) => `${folder}/`)];
  const hiddenFolders = hidden.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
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
    witnesses: await witnessesOf(root, scan, scannedAt),
  };
}
