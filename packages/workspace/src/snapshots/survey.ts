import type { Stats } from 'node:fs';
import { attempt, WorkspaceError } from '../errors.js';
import { stillHolds } from '../listing/witnesses.js';
import { Pace } from '../pace.js';
import { identityOf, sameStamp, tryLstat } from '../stamp.js';
import { View } from '../view/view.js';
import { Entries, type Updates } from './entries.js';
import type { FileVersion } from './file-delta.js';
import { cacheKeyOf, loadHashes, saveHashes } from './hash-cache.js';
import { type Layout, layoutAfter, type Listed, readLayout, type WholeLayout } from './layout.js';
import { misnamedIn } from './misnamed.js';
import type { ObjectStore } from './object-store.js';
import {
  type Entry,
  entryOf,
  MAX_KEPT_BYTES,
  MAX_READ_BYTES,
  MEGABYTE,
  oidOfStamp,
  readEntry,
  TOO_LARGE,
} from './read-file.js';
import { folderVersion, isCache } from './small-tree.js';

/** A workspace at one time. */
export interface Survey {
  startedAt: number;
  layout: Layout;
  entries: Entries;
  /** The paths of the entries that have a fault, and of the listed files whose names are not UTF-8. */
  faulty: Listed[];
  /** Of the listed files that are read. */
  totalBytes: number;
  /** The folders that are not kept. Of a quiet one, only the loss is news. */
  trees: ReadonlyMap<string, { version: FileVersion; quiet: boolean }>;
  /** By what those folders and nested repositories are known after a move. */
  identities: ReadonlyMap<string, string>;
  misnamed: ReadonlyMap<string, FileVersion>;
  warnings: string[];
}

/** The files that a survey must look at, and those that it has no more. Without `gone`, it looks at them all. */
interface Work {
  layout: Layout;
  listed: Listed[];
  gone?: string[];
}

const MAX_TOTAL_BYTES = 4096 * MEGABYTE;
const MAX_WARNINGS = 10;
/** Enough to keep the threads that compress busy. */
const READERS = 4;
/** Saving the hashes costs by the size of the tree, so it waits until it would spare a new process this much reading. */
const SAVE_AFTER_BYTES = MEGABYTE;
const SAVE_AFTER_SHARE = 1 / 8;
const BYTES_PER_OPEN = 16_384;

/** Surveys one workspace again and again, reading only what changed. One survey at a time. */
export class Surveyor {
  readonly view: View;
  readonly #root: string;
  readonly #store: ObjectStore;
  #last: Survey | undefined;
  /** Absent once news has changed the names. */
  #whole: WholeLayout | undefined;
  /** The files whose bytes were not kept when they were read, and the store's epoch in which all others were there. */
  readonly #unkept = new Set<string>();
  #keptIn: string | undefined;
  #unsavedBytes = 0;

  constructor(
    root: string,
    store: ObjectStore,
    private readonly savesHashes = true,
  ) {
    this.view = new View(root);
    this.#root = root;
    this.#store = store;
  }

  get last(): Survey | undefined {
    return this.#last;
  }

  /** With `keep`, the store then holds the bytes of every entry that has no fault. */
  async survey({ keep, exclude }: { keep: boolean; exclude: string[] }): Promise<Survey> {
    try {
      return await this.#survey(keep, exclude);
    } catch (error) {
      this.view.doubt();
      throw error;
    }
  }

  async #survey(keep: boolean, exclude: string[]): Promise<Survey> {
    const startedAt = Date.now();
    const last = this.#last;
    const withIgnored = keep || last?.layout.withIgnored === true;
    const { layout, listed, gone } =
      (await this.#news(withIgnored, exclude)) ?? (await this.#all(withIgnored, exclude));
    if (keep) this.#store.open();
    const { epoch } = this.#store;
    // In a new epoch, the store may have lost any object.
    const unsure = !keep || !gone ? [] : epoch === this.#keptIn ? this.#unkept : (last?.entries.paths() ?? []);
    const work = {
      layout,
      listed: gone && last ? withDoubtful(last, listed, gone, unsure) : listed,
      ...(gone && { gone }),
    };
    const { updates, unread, totalBytes } = await this.#compare(work, keep);
    await this.#read(layout.root, unread, updates, keep);
    if (keep) this.#unkept.clear();
    else for (const [path, entry] of updates) if (entry) this.#unkept.add(path);
    if (keep) this.#keptIn = epoch;

    const entries = (last?.entries ?? new Entries(new Map())).with(updates);
    const faulty = work.listed.filter(({ path }) => entries.get(path)?.fault ?? path.includes('\uFFFD'));
    const trees = treesOf(layout);
    this.#last = {
      startedAt,
      layout,
      entries,
      faulty,
      totalBytes,
      warnings: warningsOf(layout, entries, faulty),
      trees,
      identities: identitiesOf(layout, trees),
      misnamed: misnamedIn(layout.root, layout.misnamedHosts),
    };

    if (this.savesHashes && this.#unsavedBytes >= Math.max(SAVE_AFTER_BYTES, totalBytes * SAVE_AFTER_SHARE)) {
      // Only a cache: a digest is right without it.
      attempt(() => saveHashes(this.#store, entries));
      this.#unsavedBytes = 0;
    }
    return this.#last;
  }

  async #news(withIgnored: boolean, exclude: string[]): Promise<Work | undefined> {
    const before = this.#last?.layout;
    const news = before?.withIgnored === withIgnored && (await this.view.news());
    if (!news) return undefined;
    this.#whole = undefined;
    return layoutAfter(this.view, before, news, exclude);
  }

  async #all(withIgnored: boolean, exclude: string[]): Promise<Work> {
    const known = this.view.isFollowed ? undefined : this.#whole;
    if (known?.layout.withIgnored === withIgnored && (await stillHolds(known))) return known;
    return (this.#whole = await readLayout(this.view, this.#root, exclude, withIgnored));
  }

  /** Finds what changed from stamps alone. */
  async #compare({ layout, listed, gone }: Work, keep: boolean) {
    const known = this.#last?.entries;
    const hashes = known || !this.savesHashes ? undefined : await loadHashes(this.#store);
    const updates: Updates = new Map();
    const unread: Listed[] = [];
    const pace = new Pace();
    const rewritten = this.view.takeRewritten();
    const looked = new Set(known && listed.map(({ path }) => path));
    for (const path of gone ?? known?.paths() ?? []) if (!looked.has(path)) updates.set(path, null);
    let totalBytes = gone ? (this.#last?.totalBytes ?? 0) : 0;
    for (const path of gone ? [...updates.keys(), ...looked] : []) {
      const old = known?.get(path);
      if (old) totalBytes -= bytesOf(old.stamp.size, old.ignored);
    }
    for (const item of listed) {
      if (pace.due) await pace.rest();
      const { path, ignored } = item;
      const old = known?.get(path);
      const stats = tryLstat(`${layout.root}/${path}`);
      if (!stats) {
        if (old) updates.set(path, null);
        continue;
      }
      totalBytes += bytesOf(stats.size, ignored);
      const isSame = old?.settled && sameStamp(old.stamp, stats) && !rewritten.has(path);
      const entry = isSame ? old : (recall(hashes, path, stats) ?? this.#unhashed(old, stats));
      if (!entry || (keep && !entry.fault && !this.#store.retain(entry.version.oid))) unread.push(item);
      else if (entry !== old || entry.ignored !== ignored) updates.set(path, marked(entry, ignored));
    }
    if (totalBytes > MAX_TOTAL_BYTES) {
      const limit = `${MAX_TOTAL_BYTES / MEGABYTE / 1024} GB`;
      throw new WorkspaceError(
        'tooLarge',
        `${layout.root} holds over ${limit}, too much to snapshot. Name its data in .gitignore.`,
      );
    }
    return { updates, unread, totalBytes };
  }

  /** A large ignored file that keeps growing, such as a log, has no way back, so its stamp may stand for its content. */
  #unhashed(old: Entry | undefined, stats: Stats): Entry | undefined {
    if (!old?.ignored || old.fault !== TOO_LARGE || stats.size <= MAX_KEPT_BYTES) return undefined;
    const oid = oidOfStamp(stats);
    const isNoUse = old.version.oid === oid || (stats.size !== old.stamp.size && !this.#store.retain(old.version.oid));
    return isNoUse ? { ...entryOf(stats, oid, false), fault: TOO_LARGE } : undefined;
  }

  async #read(root: string, unread: Listed[], updates: Updates, keep: boolean): Promise<void> {
    const queue = unread.values();
    const pace = new Pace();
    const reader = async (): Promise<void> => {
      for (const { path, ignored } of queue) {
        const found = await readEntry(`${root}/${path}`, MAX_KEPT_BYTES);
        if (keep && found?.bytes) await this.#store.put(found.entry.version.oid, found.bytes);
        updates.set(path, found ? marked(found.entry, ignored) : null);
        if (found?.entry.settled) this.#unsavedBytes += BYTES_PER_OPEN + found.entry.stamp.size;
        if (pace.due) await pace.rest();
      }
    };
    await Promise.all(Array.from({ length: keep ? READERS : 1 }, reader));
  }
}

const bytesOf = (size: number, ignored: true | undefined): number => (size > MAX_READ_BYTES || ignored ? 0 : size);
const marked = (entry: Entry, ignored: true | undefined): Entry =>
  entry.ignored === ignored ? entry : { ...entry, ignored };

/** Adds what must be looked at with no news of it: `unsure` files, and those with a fault, which may pass by itself. */
function withDoubtful(last: Survey, listed: Listed[], gone: string[], unsure: Iterable<string>): Listed[] {
  const items = new Map(last.faulty.map((item) => [item.path, item]));
  for (const path of unsure) {
    const entry = last.entries.get(path);
    if (entry) items.set(path, { path, ignored: entry.ignored });
  }
  for (const path of gone) items.delete(path);
  for (const item of listed) items.set(item.path, item);
  return [...items.values()];
}

function treesOf({ root, trees, repositories }: Layout): Survey['trees'] {
  const nested = repositories.filter(({ top, gitDir }) => top.startsWith(`${root}/`) && gitDir === `${top}/.git`);
  const paths = [...trees, ...nested.map(({ gitDir }) => `${gitDir.slice(root.length + 1)}/`)];
  const isQuiet = (path: string): boolean => path.endsWith('/.git/') || isCache(`${root}/${path}`);
  return new Map(paths.map((path) => [path, { version: folderVersion(`${root}/${path}`), quiet: isQuiet(path) }]));
}

function identitiesOf({ root, repositories }: Layout, trees: Survey['trees']): Survey['identities'] {
  const nested = repositories.flatMap(({ top }) => (top.startsWith(`${root}/`) ? top.slice(root.length + 1) : []));
  const identities = new Map<string, string>();
  for (const path of [...nested, ...[...trees.keys()].map((tree) => tree.slice(0, -1))]) {
    const identity = identityOf(`${root}/${path}`);
    if (identity) identities.set(path, identity);
  }
  return identities;
}

function recall(hashes: Map<string, string> | undefined, path: string, stats: Stats): Entry | undefined {
  const oid = hashes?.get(cacheKeyOf(stats, path));
  if (oid === undefined) return undefined;
  const entry = entryOf(stats, oid, true);
  return stats.size > MAX_KEPT_BYTES ? { ...entry, fault: TOO_LARGE } : entry;
}

function warningsOf(layout: Layout, entries: Entries, faulty: Listed[]): string[] {
  const warnings = [...layout.warnings];
  for (const { path, ignored } of faulty.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const entry = entries.get(path);
    if (!entry) warnings.push(`${path} is not in snapshots: its name is not UTF-8.`);
    else if (entry.fault && !ignored) warnings.push(`Changes to ${path} cannot be undone: ${entry.fault}.`);
  }
  const more = warnings.splice(MAX_WARNINGS).length;
  if (more > 0) warnings.push(`Snapshots leave out ${more} more.`);
  return warnings;
}
