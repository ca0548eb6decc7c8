import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { attempt } from '../errors.js';
import { Pace } from '../pace.js';
import { relativeInside } from '../paths.js';
import { type News, View } from '../view/view.js';
import { type ListOptions, type Scan, type ScanOptions, scanWorkspace } from './scan.js';
import { type Witnesses, witnessesOf } from './witnesses.js';

export type SkipReason = 'brokenLink' | 'linkOutside' | 'notAFile' | 'unreadable';

export interface FileList {
  /** Sorted, relative to the root, with `/`. Each is a readable file, or a link to one inside the root. */
  files: string[];
  skipped: { path: string; reason: SkipReason }[];
}

/** What `git ls-files -co --exclude-standard` lists and exists, with the files of submodules and nested clones. */
export async function listFiles(root: string, options: ListOptions = {}): Promise<FileList> {
  return toList(await scanWorkspace(root, options), faultOfFile);
}

/** A list that can be saved, and checked later with `stillHolds`. */
export interface Listing extends FileList {
  witnesses: Witnesses;
}

/**
 * A list after a view's news. Its `files` are only those that came, and every link that is sound: what a link leads to
 * can change with no news of the link. Take away those that are `gone` first.
 */
export function listAfter(
  before: FileList['skipped'],
  { root, links, removed, added }: News,
): FileList & { gone: string[] } {
  const gone = [...removed.files, ...removed.links, ...links];
  const left = new Set([...gone, ...removed.specials, ...removed.unreadableFolders]);
  const list: FileList = { files: [...added.files], skipped: before.filter(({ path }) => !left.has(path)) };
  for (const path of added.specials) list.skipped.push({ path, reason: 'notAFile' });
  for (const path of added.unreadableFolders) list.skipped.push({ path, reason: 'unreadable' });
  for (const path of links) {
    const reason = faultOfLink(root, `${root}/${path}`);
    if (reason) list.skipped.push({ path, reason });
    else list.files.push(path);
  }
  return { ...list, gone };
}

/** Unlike `listFiles` it keeps unreadable files: their permissions can change with no trace in their folders. */
export async function readListing(root: string, options: ScanOptions = {}, view = new View(root)): Promise<Listing> {
  const scannedAt = Date.now();
  const scan = await view.sweep(options);
  return { ...(await toList(scan, () => undefined)), witnesses: await witnessesOf(root, scan, scannedAt) };
}

async function toList(scan: Scan, faultOfPlainFile: (file: string) => SkipReason | undefined): Promise<FileList> {
  const list: FileList = { files: [], skipped: [] };
  const pace = new Pace();
  const sortOut = async (paths: string[], faultOf: (file: string) => SkipReason | undefined): Promise<void> => {
    for (const path of paths) {
      if (pace.due) await pace.rest();
      const reason = faultOf(`${scan.root}/${path}`);
      if (reason) list.skipped.push({ path, reason });
      else list.files.push(path);
    }
  };
  await sortOut(scan.files, faultOfPlainFile);
  await sortOut(scan.links, (link) => faultOfLink(scan.root, link));
  await sortOut(scan.specials, () => 'notAFile');
  await sortOut(scan.unreadableFolders, () => 'unreadable');
  list.files.sort();
  list.skipped.sort((a, b) => (a.path < b.path ? -1 : 1));
  return list;
}

function faultOfFile(file: string): SkipReason | undefined {
  try {
    accessSync(file, constants.R_OK);
    return undefined;
  } catch {
    return 'unreadable';
  }
}

function faultOfLink(root: string, link: string): SkipReason | undefined {
  const target = attempt(() => realpathSync.native(link));
  if (target === undefined) return 'brokenLink';
  if (relativeInside(root, target) === undefined) return 'linkOutside';
  return attempt(() => statSync(target))?.isFile() ? faultOfFile(target) : 'notAFile';
}
