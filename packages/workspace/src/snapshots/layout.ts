import type { Repository } from '../listing/git.js';
import { type Witnesses, witnessesOf } from '../listing/witnesses.js';
import { Pace } from '../pace.js';
import { hasNames, type Names, type News, type View } from '../view/view.js';
import { hostsOfMisnamed } from './misnamed.js';
import { isByProduct, smallTree } from './small-tree.js';

const MAX_IGNORED_FILES = 20_000;

/** A file or a symlink. */
export interface Listed {
  path: string;
  ignored?: true | undefined;
}

/** Which names a workspace has, but for those of the files that git lists. */
export interface Layout {
  root: string;
  /** Whether the ignored files are looked at too. */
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
  /** What the rest is made from. */
  names: Omit<Names, 'files' | 'links'>;
  ignored: Ignored;
}

/** All of a workspace's names. They hold until a folder, an ignore file or git's index changes. */
export interface WholeLayout {
  layout: Layout;
  listed: Listed[];
  witnesses: Witnesses;
}

interface Ignored {
  files: ReadonlySet<string>;
  folders: string[];
  trees: string[];
  passedOver: string[];
}

/** Single files come first, so that no number of folders can crowd out a `.env`. */
async function sortIgnored(
  view: View,
  { root, withIgnored }: Pick<Layout, 'root' | 'withIgnored'>,
  ignored: string[],
  exclude: string[],
): Promise<Ignored> {
  if (!withIgnored) return { files: new Set(), folders: [], trees: [], passedOver: ignored };
  const readAt = Date.now();
  const files = ignored.filter((path) => !path.endsWith('/'));
  const sorted: Omit<Ignored, 'files'> = { folders: [], trees: [], passedOver: files.splice(MAX_IGNORED_FILES) };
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
  await view.cover(sorted.folders, readAt, files);
  return { ...sorted, files: new Set(files) };
}

function partsFrom(names: Layout['names'], ignored: Ignored) {
  const unreadable = names.unreadableFolders.map((folder) => `${folder}/`);
  const hidden = [...ignored.trees, ...ignored.passedOver, ...names.specials, ...unreadable];
  const hiddenFolders = hidden.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  return {
    names,
    ignored,
    trees: ignored.trees,
    folders: new Set([...names.folders, ...ignored.folders, ...hiddenFolders]),
    hidden: new Set(hidden),
    unlisted: new Set([...names.ignored, ...names.specials, ...unreadable]),
  };
}

const asIgnored = (path: string): Listed => ({ path, ignored: true });
const asListed = (path: string): Listed => ({ path });

export async function readLayout(
  view: View,
  root: string,
  exclude: string[],
  withIgnored: boolean,
): Promise<WholeLayout> {
  const scannedAt = Date.now();
  const scan = await view.sweep({ exclude });
  const { files, links, ...names } = scan;
  const ignored = await sortIgnored(view, { root: scan.root, withIgnored }, scan.ignored, exclude);
  const folders = [...scan.folders, ...ignored.folders];
  return {
    layout: {
      root: scan.root,
      withIgnored,
      ...partsFrom(names, ignored),
      misnamedHosts: hostsOfMisnamed([files, links, [...ignored.files], folders, scan.unreadableFolders].flat()),
      repositories: scan.repositories,
      warnings: [
        ...scan.withoutGit.map(
          (top) =>
            `Git is missing or refuses ${top}, so snapshots go by its ignore files alone, and may miss tracked files that those match.`,
        ),
        ...scan.unreadableFolders.map((folder) => `${folder}/ is not in snapshots: it cannot be read.`),
      ],
    },
    listed: [...[...files, ...links].sort().map(asListed), ...[...ignored.files].map(asIgnored)],
    witnesses: await witnessesOf(root, { ...scan, folders }, scannedAt),
  };
}

/** The layout after some news, with the files that have left it and those to look at. Undefined if it must be read anew. */
export async function layoutAfter(
  view: View,
  before: Layout,
  { touched, removed, added, beyond }: News,
  exclude: string[],
): Promise<{ layout: Layout; gone: string[]; listed: Listed[] } | undefined> {
  if (removed.unreadableFolders.length + added.unreadableFolders.length > 0) return undefined;
  const gone = [...removed.files, ...removed.links];
  const listed = [...added.files, ...added.links, ...touched].map(asListed);
  const after = (kind: keyof Layout['names']): string[] => {
    const left = new Set(removed[kind]);
    return [...before.names[kind].filter((name) => !left.has(name)), ...added[kind]];
  };
  const { files } = before.ignored;
  const ignoredDiffer =
    removed.ignored.length + added.ignored.length > 0 ||
    [...beyond].some(([path, isNamed]) => isNamed || !files.has(path));
  if (!ignoredDiffer) {
    const changed = [...beyond.keys()];
    await view.cover([], Date.now(), changed);
    listed.push(...changed.map(asIgnored));
    if (![removed, added].some((names) => hasNames({ ...names, files: [], links: [] })))
      return { layout: before, gone, listed };
  }
  const names = { ...before.names, folders: after('folders'), specials: after('specials'), ignored: after('ignored') };
  if (!ignoredDiffer) return { layout: { ...before, ...partsFrom(names, before.ignored) }, gone, listed };
  const ignored = await sortIgnored(view, before, names.ignored, exclude);
  if (hostsOfMisnamed([...ignored.files, ...ignored.folders]).length > 0) return undefined;
  return {
    layout: { ...before, ...partsFrom(names, ignored) },
    gone: [...gone, ...files],
    listed: [...listed, ...[...ignored.files].map(asIgnored)],
  };
}
