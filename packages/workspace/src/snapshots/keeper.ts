import { isAbsolute, resolve } from 'node:path';
import { tryLstat } from '../stamp.js';
import { isHidden } from './changes.js';
import { foldersOf, type KnownFiles } from './known-files.js';
import type { ObjectStore } from './object-store.js';
import { type Entry, MAX_READ_BYTES, MEGABYTE, readEntry, TOO_LARGE } from './read-file.js';
import { folderVersion, smallTree } from './small-tree.js';
import type { Survey } from './survey.js';

/** For the large files that one command names. */
const MAX_LARGE_BYTES = 512 * MEGABYTE;
/** What is there belongs to the system or to git, and is no one's work. */
const NO_FILE = /^\/(dev|proc|sys)(\/|$)|(^|\/)\.git(\/|$)/;

export async function keepFiles(
  root: string,
  store: ObjectStore,
  paths: Iterable<string>,
): Promise<Map<string, Entry | undefined>> {
  store.open();
  const entries = new Map<string, Entry | undefined>();
  for (const path of paths) {
    const found = await readEntry(resolve(root, path), MAX_READ_BYTES);
    if (found?.bytes) await store.put(found.entry.version.oid, found.bytes);
    entries.set(path, found?.entry);
  }
  return entries;
}

/** Keeps these files, and all that is in those which are small folders. */
export async function keepNamed(root: string, store: ObjectStore, names: readonly string[]): Promise<KnownFiles> {
  const trees: KnownFiles['trees'] = new Map();
  const files = names.flatMap((name) => {
    const folder = resolve(root, name);
    if (!tryLstat(folder)?.isDirectory()) return name;
    const tree = smallTree(folder);
    if (!tree) trees.set(`${name}/`, folderVersion(folder));
    return tree?.files.map((file) => `${name}/${file}`) ?? [];
  });
  return { entries: await keepFiles(root, store, files), folders: foldersOf(root, [...names, ...files]), trees };
}

/** Of the names that a command says it will write, those that a survey does not look at. */
export const beyond = (survey: Survey | undefined, names: readonly string[]): string[] =>
  names.filter((name) => name !== '' && !NO_FILE.test(name) && (!survey || isAbsolute(name) || isHidden(survey, name)));

/** Keeps the files at or below these names that the survey found too large. */
export async function keepLarge(store: ObjectStore, survey: Survey, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  let room = MAX_LARGE_BYTES;
  const large: string[] = [];
  for (const { path } of survey.faulty) {
    const entry = survey.entries.get(path);
    if (entry?.fault !== TOO_LARGE) continue;
    const { stamp, version } = entry;
    if (stamp.size > Math.min(room, MAX_READ_BYTES) || store.retain(version.oid)) continue;
    if (!names.some((name) => name === '' || path === name || path.startsWith(`${name}/`))) continue;
    large.push(path);
    room -= stamp.size;
  }
  for (const [path, entry] of await keepFiles(survey.layout.root, store, large)) {
    // The survey may have had only a stamp for it.
    if (entry && survey.entries.get(path)?.ignored)
      survey.entries.correct(path, { ...entry, ignored: true, fault: TOO_LARGE });
  }
}
