import type { Repository } from '../listing/git.js';
import { type Scan, scanWorkspace } from '../listing/scan.js';
import { type Witnesses, witnessesOf } from '../listing/witnesses.js';
import { Pace } from '../pace.js';
import { hostsOfMisnamed } from './misnamed.js';
import { isByProduct, smallTree } from './small-tree.js';

const MAX_IGNORED_FILES = 20_000;

/** Which names a workspace has. It holds until a folder, an ignore file or git's index changes. */
export interface Layout {
  root: string;
  /** Files and symlinks, sorted. `file` is absolute. */
  listed: { path: string; file: string; ignored?: true }[];
  /** Whether `listed` has the ignored files too. */
  withIgnored: boolean;
  /** The ignored folders that are too large to keep. Each ends in `/`. */
  trees: string[];
  /** Every folder that is known to exist. */
  folders: Set<string>;
  /** What exists but is not looked at. Folders end in `/`. */
  hidden: Set<string>;
  /** The folders that hold names which are not UTF-8. */
  misnamedHosts: string[];
  /** What exists and is no part of the digest, whether or not it is kept. Folders end in `/`. */
  unlisted: Set<string>;
  repositories: Repository[];
  warnings: string[];
  witnesses: Witnesses;
}

interface Ignored {
  files: string[];
  folders: string[];
  trees: string[];
  passedOver: string[];
}

/** Single files come first, so that no number of folders can crowd out a `.env`. */
async function sortIgnored({ root, ignored }: Scan, exclude: string[]): Promise<Ignored> {
  const files = ignored.filter((path) => !path.endsWith('/'));
  const sorted: Ignored = { files, folders: [], trees: [], passedOver: files.splice(MAX_IGNORED_FILES) };
  await Pace.each(
    ignored.filter((path) => path.endsWith('/')),
    (path) => {
      const folder = `${root}/${path}`;
      if (isByProduct(path) || exclude.some((other) => `${other}/`.startsWith(folder)))
        return void sorted.passedOver.push(path);
      const tree = files.length < MAX_IGNORED_FILES ? smallTree(folder.slice(0, -1)) : undefined;
      if (!tree) return void sorted.trees.push(path);
      files.push(...tree.files.map((name) => path + name));
      sorted.folders.push(path.slice(0, -1), ...tree.folders.map((name) => path + name));
    },
  );
  return sorted;
}

export async function readLayout(root: string, exclude: string[], withIgnored: boolean): Promise<Layout> {
  const scannedAt = Date.now();
  const scan = await scanWorkspace(root, { exclude });
  const ignored = withIgnored
    ? await sortIgnored(scan, exclude)
    : { files: [], folders: [], trees: [], passedOver: scan.ignored };
  const unreadable = scan.unreadableFolders.map((folder) => `${folder}/`);
  const hidden = [...ignored.trees, ...ignored.passedOver, ...scan.specials, ...unreadable];
  const hiddenFolders = hidden.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  const folders = [...scan.folders, ...ignored.folders];
  const item = (path: string): Layout['listed'][number] => ({ path, file: `${scan.root}/${path}` });
  return {
    root: scan.root,
    listed: [
      ...[...scan.files, ...scan.links].sort().map(item),
      ...ignored.files.map((path) => ({ ...item(path), ignored: true as const })),
    ],
    withIgnored,
    trees: ignored.trees,
    folders: new Set([...folders, ...hiddenFolders]),
    hidden: new Set(hidden),
    misnamedHosts: hostsOfMisnamed([scan.files, scan.links, ignored.files, folders, scan.unreadableFolders].flat()),
    unlisted: new Set([...scan.ignored, ...scan.specials, ...unreadable]),
    repositories: scan.repositories,
    warnings: [
      ...scan.withoutGit.map(
        (top) =>
          `Git is missing or refuses ${top}, so snapshots go by its ignore files alone, and may miss tracked files that those match.`,
      ),
      ...scan.unreadableFolders.map((folder) => `${folder}/ is not in snapshots: it cannot be read.`),
    ],
    witnesses: await witnessesOf(root, { ...scan, folders }, scannedAt),
  };
}
