import { join, resolve } from 'node:path';
import { realRootOf } from '../listing/scan.js';
import { destinationOf } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { changesBetween } from './changes.js';
import type { FileDelta, FileVersion } from './file-delta.js';
import { changesOfKnown, foldersOf, type KnownFiles, namesReachedBy } from './known-files.js';
import { ObjectStore } from './object-store.js';
import type { RestorePlan } from './plan-restore.js';
import { pathsIn, pruneStore } from './prune.js';
import { type Entry, MAX_READ_BYTES, readEntry } from './read-file.js';
import { applyRestore, planRestore } from './restore.js';
import { type Survey, Surveyor } from './survey.js';

/** A workspace at one time. It lives in memory: what outlasts the process is the deltas between two. */
export interface Snapshot {
  readonly digest: string;
  /** What this snapshot does not cover, for the user. */
  readonly warnings: string[];
}

const surveys = new WeakMap<Snapshot, Survey>();

/** Keeps a workspace's exact bytes in a private git object store, which several processes may share. */
export class Snapshots {
  readonly #root: string;
  readonly #store: ObjectStore;
  readonly #surveyor: Surveyor;
  readonly #exclude: string[];
  #queue: Promise<unknown> = Promise.resolve();

  /** Does no I/O. `exclude` names folders to leave out, as `storeDir` always is. */
  constructor(root: string, storeDir: string, { exclude = [] }: { exclude?: string[] } = {}) {
    this.#root = resolve(root);
    this.#store = new ObjectStore(resolve(storeDir));
    this.#surveyor = new Surveyor(this.#root, this.#store);
    this.#exclude = [storeDir, ...exclude].map((folder) => resolve(folder));
  }

  /** Prunes every store directly under a folder, those of workspaces that are no longer opened too. */
  static async pruneAll(folder: string): Promise<void> {
    for (const store of pathsIn(folder)) await pruneStore(store);
  }

  /** A digest of the listed files' names and content, `.epiphany/` apart. It keeps no bytes. */
  async digest(): Promise<string> {
    return (await this.#survey(false)).digest;
  }

  /** Keeps the bytes of every listed file. */
  async take(): Promise<Snapshot> {
    const survey = await this.#survey(true);
    const snapshot = { digest: survey.digest, warnings: [...survey.warnings] };
    surveys.set(snapshot, survey);
    return snapshot;
  }

  /** Sorted by path. A file that merely became ignored or unignored is no change. */
  changes(before: Snapshot, after: Snapshot): FileDelta[] {
    const [from, to] = [surveys.get(before), surveys.get(after)];
    if (!from || !to) throw new TypeError('changes() takes the very objects that take() returned, not copies.');
    return changesBetween(from, to, (path) => !tryLstat(join(to.layout.root, path)));
  }

  /** Keeps these files as they are now, ignored or not. A symlink is kept as a link. The keys are the paths as given. */
  async keep(paths: Iterable<string>): Promise<Map<string, FileVersion | null>> {
    const versions = new Map<string, FileVersion | null>();
    for (const [path, entry] of await this.#keep(paths)) versions.set(path, entry?.version ?? null);
    return versions;
  }

  /** Keeps known files, ignored or not, before an edit. Returns how to learn afterwards what the edit changed. */
  async track(paths: Iterable<string>): Promise<() => Promise<FileDelta[]>> {
    const root = realRootOf(this.#root);
    const names = namesReachedBy(root, paths);
    const look = async (): Promise<KnownFiles> => ({
      entries: await this.#keep(names),
      folders: foldersOf(root, names),
    });
    const before = await look();
    return async () => changesOfKnown(before, await look());
  }

  /** Undefined if the bytes were never kept, or have been pruned. */
  read(version: FileVersion): Promise<Buffer | undefined> {
    return this.#store.read(version.oid);
  }

  /**
   * Plans taking back these deltas, oldest first, and writes nothing. A path is restored only if its deltas chain
   * and it is now as the last one left it. Throws if bytes that it needs are no longer kept.
   */
  planRestore(deltas: readonly FileDelta[]): Promise<RestorePlan> {
    return this.#inTurn(() => planRestore(realRootOf(this.#root), this.#store, deltas));
  }

  /** Carries out a plan, whole or not at all. It first keeps the files, so planning `plan.restore` undoes the undo. */
  restore(plan: Pick<RestorePlan, 'restore'>): Promise<void> {
    return this.#inTurn(() => applyRestore(realRootOf(this.#root), this.#store, plan.restore));
  }

  /** Deletes the bytes that no snapshot has held for 30 days. It looks at most once a day. */
  prune(): Promise<void> {
    return pruneStore(this.#store.folder);
  }

  async #keep(paths: Iterable<string>): Promise<Map<string, Entry | undefined>> {
    this.#store.open();
    const entries = new Map<string, Entry | undefined>();
    for (const path of paths) {
      const found = await readEntry(resolve(this.#root, path), MAX_READ_BYTES);
      if (found?.bytes) await this.#store.put(found.entry.version.oid, found.bytes);
      entries.set(path, found?.entry);
    }
    return entries;
  }

  #survey(keep: boolean): Promise<Survey> {
    const exclude = this.#exclude.map((folder) => destinationOf(folder) ?? folder);
    return this.#inTurn(() => this.#surveyor.survey({ keep, exclude }));
  }

  /** A survey must begin after it was asked for, and never see half a restore. */
  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }
}
