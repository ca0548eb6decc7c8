import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { attempt, WorkspaceError } from '../errors.js';
import { stillHolds } from '../listing/witnesses.js';
import { Pace } from '../pace.js';
import { identityOf, sameStamp, tryLstat } from '../stamp.js';
import { type FileVersion, LINK_MODE } from './file-delta.js';
import { cacheKeyOf, loadHashes, saveHashes } from './hash-cache.js';
import { type Layout, readLayout } from './layout.js';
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
  entries: Map<string, Entry>;
  /** The folders that are not kept. Of a quiet one, only the loss is news. */
  trees: ReadonlyMap<string, { version: FileVersion; quiet: boolean }>;
  /** By what those folders and nested repositories are known after a move. */
  identities: ReadonlyMap<string, string>;
  misnamed: ReadonlyMap<string, FileVersion>;
  digest: string;
  warnings: string[];
}

/** `null` where a listed file turned out not to be there. */
type Updates = Map<string, Entry | null>;

const MAX_TOTAL_BYTES = 4096 * MEGABYTE;
const MAX_WARNINGS = 10;
/** Enough to keep the threads that compress busy. */
const READERS = 4;
/** Saving the hashes costs by the size of the tree, so it waits until it would spare a new process this much reading. */
const SAVE_AFTER_BYTES = MEGABYTE;
const BYTES_PER_OPEN = 16_384;

/** Surveys one workspace again and again, reading only what changed. One survey at a time. */
export class Surveyor {
  readonly #root: string;
  readonly #store: ObjectStore;
  #last: Survey | undefined;
  #unsavedBytes = 0;

  constructor(
    root: string,
    store: ObjectStore,
    private readonly savesHashes = true,
  ) {
    this.#root = root;
    this.#store = store;
  }

  get last(): Survey | undefined {
    return this.#last;
  }

  /** With `keep`, the store then holds the bytes of every entry that has no fault. */
  async survey({ keep, exclude }: { keep: boolean; exclude: string[] }): Promise<Survey> {
    const startedAt = Date.now();
    const last = this.#last;
    const withIgnored = keep || last?.layout.withIgnored === true;
    const holds = last?.layout.withIgnored === withIgnored && (await stillHolds(last.layout));
    const layout = last && holds ? last.layout : await readLayout(this.#root, exclude, withIgnored);
    if (keep) this.#store.open();
    const { updates, unread } = await this.#compare(layout, keep);
    await this.#read(unread, updates, keep);
    const isUnchanged = last && layout === last.layout && updates.size === 0;
    const trees = treesOf(layout);
    this.#last = {
      ...(isUnchanged ? last : await assemble(layout, last?.entries, updates)),
      startedAt,
      trees,
      identities: identitiesOf(layout, trees),
      misnamed: misnamedIn(layout.root, layout.misnamedHosts),
    };

    if (this.savesHashes && this.#unsavedBytes >= SAVE_AFTER_BYTES) {
      const { entries } = this.#last;
      // Only a cache: a digest is right without it.
      attempt(() => saveHashes(this.#store, entries));
      this.#unsavedBytes = 0;
    }
    return this.#last;
  }

  /** Finds what changed from stamps alone. */
  async #compare(layout: Layout, keep: boolean): Promise<{ updates: Updates; unread: Layout['listed'] }> {
    const known = this.#last?.entries;
    const hashes = known || !this.savesHashes ? undefined : await loadHashes(this.#store);
    const updates: Updates = new Map();
    const unread: Layout['listed'] = [];
    const pace = new Pace();
    let totalBytes = 0;
    for (const item of layout.listed) {
      if (pace.due) await pace.rest();
      const old = known?.get(item.path);
      const stats = tryLstat(item.file);
      if (!stats) {
        if (old) updates.set(item.path, null);
        continue;
      }
      if (stats.size <= MAX_READ_BYTES && !item.ignored) totalBytes += stats.size;
      const entry =
        old?.settled && sameStamp(old.stamp, stats)
          ? old
          : (recall(hashes, item.path, stats) ?? this.#unhashed(old, stats));
      if (!entry || (keep && !entry.fault && !this.#store.retain(entry.version.oid))) unread.push(item);
      else if (entry !== old) updates.set(item.path, entry);
    }
    if (totalBytes > MAX_TOTAL_BYTES) {
      const limit = `${MAX_TOTAL_BYTES / MEGABYTE / 1024} GB`;
      throw new WorkspaceError(
        'tooLarge',
        `${layout.root} holds over ${limit}, too much to snapshot. Name its data in .gitignore.`,
      );
    }
    return { updates, unread };
  }

  /** A large ignored file that keeps growing, such as a log, has no way back, so its stamp may stand for its content. */
  #unhashed(old: Entry | undefined, stats: Stats): Entry | undefined {
    if (!old?.ignored || old.fault !== TOO_LARGE || stats.size <= MAX_KEPT_BYTES) return undefined;
    const oid = oidOfStamp(stats);
    const isNoUse = old.version.oid === oid || (stats.size !== old.stamp.size && !this.#store.retain(old.version.oid));
    return isNoUse ? { ...entryOf(stats, oid, false), fault: TOO_LARGE } : undefined;
  }

  async #read(unread: Layout['listed'], updates: Updates, keep: boolean): Promise<void> {
    const queue = unread.values();
    const pace = new Pace();
    const reader = async (): Promise<void> => {
      for (const { path, file } of queue) {
        const found = await readEntry(file, MAX_KEPT_BYTES);
        if (keep && found?.bytes) await this.#store.put(found.entry.version.oid, found.bytes);
        updates.set(path, found?.entry ?? null);
        if (found?.entry.settled) this.#unsavedBytes += BYTES_PER_OPEN + found.entry.stamp.size;
        if (pace.due) await pace.rest();
      }
    };
    await Promise.all(Array.from({ length: keep ? READERS : 1 }, reader));
  }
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

async function assemble(
  layout: Layout,
  known: Survey['entries'] | undefined,
  updates: Updates,
): Promise<Omit<Survey, 'startedAt' | 'trees' | 'identities' | 'misnamed'>> {
  const entries = new Map<string, Entry>();
  const warnings = [...layout.warnings];
  const hash = createHash('sha256');
  const pace = new Pace();
  for (const { path, ignored } of layout.listed) {
    if (pace.due) await pace.rest();
    const entry = updates.has(path) ? updates.get(path) : known?.get(path);
    if (!entry) {
      if (path.includes('\uFFFD')) warnings.push(`${path} is not in snapshots: its name is not UTF-8.`);
      continue;
    }
    entries.set(path, entry.ignored === ignored ? entry : { ...entry, ignored });
    if (ignored) continue;
    if (entry.fault) warnings.push(`Changes to ${path} cannot be undone: ${entry.fault}.`);
    // Saving the map must not outdate the checks that it records.
    if (!path.startsWith('.epiphany/')) hash.update(`${kindOf(entry)} ${entry.version.oid} ${path}\0`);
  }
  const more = warnings.splice(MAX_WARNINGS).length;
  if (more > 0) warnings.push(`Snapshots leave out ${more} more.`);
  return { layout, entries, warnings, digest: hash.digest('hex') };
}

/** Like git, the digest counts no permission but the owner's right to execute. */
function kindOf({ version, stamp }: Entry): string {
  if (version.mode === LINK_MODE) return 'link';
  return stamp.mode & 0o100 ? 'program' : 'file';
}
