import { isAbsolute, join, resolve } from 'node:path';
import { WorkspaceError } from '../errors.js';
import type { GitMove } from '../git/moves.js';
import { departure, type GitPosition, positionOf } from '../git/position.js';
import { repositoryAt } from '../listing/git.js';
import { realRootOf } from '../listing/scan.js';
import { destinationOf } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { changedFolder, changesBetween, withOrigins } from './changes.js';
import { digestOf } from './digest.js';
import { byPath, type FileDelta, type FileVersion, sameVersion } from './file-delta.js';
import { markSwitched, positionsOf, withGitMoves } from './git-changes.js';
import { beyond, keepFiles, keepLarge, keepNamed } from './keeper.js';
import { changesOfKnown, namesReachedBy } from './known-files.js';
import { withMovedFolders } from './moved-folders.js';
import { ObjectStore, oidOf, pathsIn } from './object-store.js';
import { lookAt } from './place.js';
import type { PlanOptions, RestorePlan } from './plan-restore.js';
import { pruneStore, trimStore } from './prune.js';
import { removeDraft } from './replace-file.js';
import { applyRestore, planRestore, type RestoreOptions } from './restore.js';
import { listSetAside, noteSetAside, type SetAside } from './set-aside.js';
import { Sight } from './sight.js';
import { changedAt } from './small-tree.js';
import { type Survey, Surveyor } from './survey.js';

/** A workspace at one time. It lives in memory: what outlasts the process is the deltas between two. */
export interface Snapshot {
  readonly digest: string;
  /** What this snapshot does not cover, for the user. */
  readonly warnings: string[];
}

/** What happened while a command ran, whoever did it. */
export interface Observation {
  deltas: FileDelta[];
  git: GitMove[];
  /** Where the root's repository stood afterwards. */
  head: GitPosition | undefined;
  /** The folders that are not kept, in whose depths a change goes unseen. */
  trees: string[];
  /** Why only the named paths were watched. */
  unseen: string | undefined;
  warnings: string[];
}

export interface SnapshotOptions {
  /** Folders to leave out, as the store always is. */
  exclude?: string[];
  /** A folder of other stores, in which to look for bytes that this one lacks. */
  neighbours?: string;
  /** The store is another folder's, whose saved hashes must stay. */
  borrowed?: boolean;
}

/** The cap is checked each time that this share of it has been written. */
const TRIM_SHARE = 1 / 16;

/** Keeps a workspace's exact bytes in a private git object store, which several processes may share. */
export class Snapshots {
  readonly #root: string;
  readonly #store: ObjectStore;
  readonly #surveyor: Surveyor;
  readonly #exclude: string[];
  readonly #surveys = new WeakMap<Snapshot, Survey>();
  #queue: Promise<unknown> = Promise.resolve();
  #trimmedAt = Number.NEGATIVE_INFINITY;

  /** Does no I/O. */
  constructor(root: string, storeDir: string, { exclude = [], neighbours, borrowed }: SnapshotOptions = {}) {
    this.#root = resolve(root);
    this.#store = new ObjectStore(resolve(storeDir), neighbours);
    this.#surveyor = new Surveyor(this.#root, this.#store, !borrowed);
    this.#exclude = [storeDir, ...exclude].map((folder) => resolve(folder));
  }

  /** Prunes every store directly under a folder, those of workspaces that are no longer opened too. */
  static async pruneAll(folder: string): Promise<void> {
    for (const store of pathsIn(folder)) await pruneStore(store);
  }

  /**
   * Watches the folder until `close`, so that a look costs what has changed. It looks at every file the first time, and
   * again if that is a while ago, so call it whenever there is time to spare.
   */
  async follow(): Promise<void> {
    const { view } = this.#surveyor;
    view.follow();
    const sweep = async (): Promise<void> => {
      if (!view.wantsSweep && this.#surveyor.last?.layout.withIgnored) return;
      view.doubt();
      await this.#surveyNow(true);
    };
    await this.#inTurn(sweep);
  }

  /** Watches from the next look on, and keeps no bytes for that. */
  startFollowing(): void {
    this.#surveyor.view.follow();
  }

  /** Has the next look check these real paths. A command that still runs may be writing them through memory. */
  suspect(files: Iterable<string>): void {
    const { last, view } = this.#surveyor;
    const prefix = `${last?.layout.root}/`;
    for (const file of files) {
      const path = file.slice(prefix.length);
      if (file.startsWith(prefix) && last?.entries.get(path)) view.suspect(path);
    }
  }

  /** Has the next look check every stamp, since any program may be writing through memory. It costs by the size of the tree. */
  audit(): Promise<void> {
    return this.#inTurn(() => this.#surveyor.view.audit());
  }

  close(): void {
    this.#surveyor.view.close();
  }

  /** A digest of the listed files' names and content, `.epiphany/` apart. It keeps no bytes. */
  async digest(): Promise<string> {
    return digestOf((await this.#survey(false)).entries);
  }

  /** That digest, with what it covers. */
  async sight(): Promise<Sight> {
    return new Sight(await this.#survey(false));
  }

  /** As of the latest survey, if there has been one. */
  get lastSight(): Sight | undefined {
    return this.#surveyor.last && new Sight(this.#surveyor.last);
  }

  /** Keeps the bytes of every listed file, and of the ignored ones that are small. */
  async take(): Promise<Snapshot> {
    const survey = await this.#survey(true);
    const snapshot = {
      get digest() {
        return digestOf(survey.entries);
      },
      warnings: [...survey.warnings],
    };
    this.#surveys.set(snapshot, survey);
    return snapshot;
  }

  /** Sorted by path. A file that merely became ignored or unignored is no change. */
  changes(before: Snapshot, after: Snapshot): FileDelta[] {
    const [from, to] = [this.#surveys.get(before), this.#surveys.get(after)];
    if (!from || !to) throw new TypeError('changes() takes the very objects that take() returned, not copies.');
    return this.#settled(between(from, to));
  }

  /** Every file of a snapshot that `take` returned, by path. */
  filesOf(snapshot: Snapshot): ReadonlyMap<string, { version: FileVersion; ignored?: true | undefined }> {
    const survey = this.#surveys.get(snapshot);
    if (!survey) throw new TypeError('filesOf() takes the very object that take() returned, not a copy.');
    return new Map(survey.entries);
  }

  /** Keeps bytes that no file holds yet, so that a restore can write them. Returns their oid. */
  async put(bytes: Buffer): Promise<string> {
    const oid = oidOf(bytes);
    this.#store.open();
    await this.#store.putChecked(oid, bytes);
    await this.#store.flush([oid]);
    return oid;
  }

  /** Keeps these files as they are now, ignored or not. A symlink is kept as a link. The keys are the paths as given. */
  async keep(paths: Iterable<string>): Promise<Map<string, FileVersion | null>> {
    const entries = await keepFiles(this.#root, this.#store, paths);
    return new Map([...entries].map(([path, entry]) => [path, entry?.version ?? null]));
  }

  /** Keeps known files, wherever they lie, before an edit. Returns how to learn afterwards what the edit changed. */
  async track(paths: Iterable<string>): Promise<() => Promise<FileDelta[]>> {
    const root = realRootOf(this.#root);
    const names = namesReachedBy(root, paths);
    const before = await keepNamed(root, this.#store, names);
    return async () => this.#settled(changesOfKnown(before, await keepNamed(root, this.#store, names)));
  }

  /**
   * Keeps the workspace before a command, and the paths that it is about to write, however large and wherever they
   * lie. Returns how to learn what has happened since, and then since it was last asked.
   */
  async watch(named: Iterable<string> = []): Promise<() => Promise<Observation>> {
    const root = realRootOf(this.#root);
    const names = namesReachedBy(root, named);
    let unseen: string | undefined;
    const look = (): Promise<Survey | undefined> =>
      this.#survey(true).catch((error: unknown) => {
        if (!(error instanceof WorkspaceError) || error.code === 'storeFailed') throw error;
        unseen = error.message;
        return undefined;
      });
    // What is about to be replaced must be kept as it is, whatever the watcher says.
    this.suspect(names.map((name) => resolve(root, name)));
    let before = await look();
    if (before) await keepLarge(this.#store, before, names);
    const others = beyond(before, names);
    let known = await keepNamed(root, this.#store, others);
    let positions = await positionsOf(before?.layout.repositories ?? []);
    return async () => {
      const [after, knownNow] = [before && (await look()), await keepNamed(root, this.#store, others)];
      const all = [...(before && after ? between(before, after) : []), ...changesOfKnown(known, knownNow)];
      const found = withOrigins(this.#settled([...new Map(all.map((delta) => [delta.path, delta])).values()]));
      const deltas = before && after ? withMovedFolders(found, before, after, others) : found;
      const now = await positionsOf(after?.layout.repositories ?? []);
      const moved = await withGitMoves(root, deltas, positions, now);
      [before, known, positions] = [after, knownNow, now];
      const trees = [...(after?.trees ?? [])].flatMap(([path, { quiet }]) => (quiet ? [] : path));
      return { ...moved, head: now.get(root)?.position, trees, unseen, warnings: after?.warnings ?? [] };
    };
  }

  /** A delta for each of these unkept folders in which something but the `known` files last changed at a time that passes the test. */
  async changesDeepIn(
    trees: Iterable<string>,
    test: (timeMs: number) => boolean,
    known: Iterable<string>,
  ): Promise<FileDelta[]> {
    const files = new Set([...known].map((path) => resolve(this.#root, path)));
    const deltas: FileDelta[] = [];
    for (const path of trees)
      if (await changedAt(resolve(this.#root, path), test, files)) deltas.push(changedFolder(path));
    return deltas;
  }

  /** Where git stands, if the root is a repository's top. */
  async head(): Promise<GitPosition | undefined> {
    const repository = repositoryAt(this.#root);
    return repository && positionOf(repository);
  }

  /** How git has left the line of work that it was on `then`, if it has. A branch that grew from there is the same line. */
  async movedFrom(then: GitPosition): Promise<string | undefined> {
    const repository = repositoryAt(this.#root);
    return repository && departure(repository, then);
  }

  /** The deltas, with those marked that belong to the branch that git was on `then`, and has since left. */
  markSwitched(deltas: FileDelta[], then: GitPosition): Promise<FileDelta[]> {
    return markSwitched(realRootOf(this.#root), deltas, then);
  }

  /** Undefined if the bytes were never kept, or have been pruned. */
  read(version: FileVersion): Promise<Buffer | undefined> {
    return this.#store.read(version.oid);
  }

  /**
   * Plans taking back these deltas, oldest first, and writes nothing. A path is restored only if its deltas chain
   * and it is now as the last one left it. Throws if bytes that it needs are no longer kept.
   */
  planRestore(deltas: readonly FileDelta[], options: PlanOptions = {}): Promise<RestorePlan> {
    return this.#inTurn(() => planRestore(realRootOf(this.#root), this.#store, deltas, options));
  }

  /** Carries out a plan, whole or not at all. It first sets the files aside, so planning `plan.restore` undoes the undo. */
  restore(plan: Pick<RestorePlan, 'restore'>, options: RestoreOptions = {}): Promise<void> {
    return this.#inTurn(() => applyRestore(realRootOf(this.#root), this.#store, plan.restore, options));
  }

  /** Removes the temporary files that a killed restore of these paths left. */
  tidy(paths: Iterable<string>): void {
    for (const path of paths) removeDraft(resolve(this.#root, path));
  }

  /** What restores have replaced or removed in the last 30 days, the latest first. */
  listSetAside(): SetAside[] {
    return listSetAside(this.#store.folder);
  }

  /** Sets aside how these files were before their changes, as far as those bytes are kept. */
  async setAsideEarlier(deltas: readonly FileDelta[]): Promise<void> {
    const files: Omit<SetAside, 'cause' | 'at'>[] = [];
    for (const { path, before: version } of deltas) {
      const bytes = version && (await this.read(version));
      if (!version || !bytes) continue;
      if (!this.#store.touch(version.oid)) await this.#store.put(version.oid, bytes);
      files.push({ path, version, bytes: bytes.length });
    }
    noteSetAside(this.#store, 'earlier', files);
  }

  /** Whether a file is like this now. */
  async isNow(file: { path: string; version: FileVersion | null }): Promise<boolean> {
    return sameVersion(await this.#versionNow(file.path), file.version);
  }

  /** Plans bringing back versions that were set aside, whatever is in their place now. */
  async planBringingBack(files: readonly Pick<SetAside, 'path' | 'version'>[]): Promise<RestorePlan> {
    const deltas: FileDelta[] = [];
    for (const { path, version } of files)
      deltas.push({ path, outside: isAbsolute(path), before: version, after: await this.#versionNow(path) });
    return this.planRestore(deltas);
  }

  /** Deletes the bytes that no snapshot has held for 30 days. It looks at most once a day. */
  prune(): Promise<void> {
    return pruneStore(this.#store.folder);
  }

  /**
   * Keeps the earlier versions of files under a cap by deleting the oldest, and returns how many bytes went. The files
   * as they are now, what was set aside and the `needed` versions neither count nor go.
   */
  async trim(maxBytes: number, needed: Iterable<FileVersion> = []): Promise<number> {
    if (this.#store.bytesWritten - this.#trimmedAt < maxBytes * TRIM_SHARE) return 0;
    this.#trimmedAt = this.#store.bytesWritten;
    const now = Array.from(this.#surveyor.last?.entries ?? [], ([, { version }]) => version);
    return trimStore(this.#store.folder, maxBytes, new Set([...now, ...needed].map(({ oid }) => oid)));
  }

  async #versionNow(path: string): Promise<FileVersion | null> {
    return (await lookAt(realRootOf(this.#root), { path, outside: isAbsolute(path) })).version;
  }

  /** Sorts deltas, and starts the retention of what they replaced anew. A file may be kept though its survey did not keep it. */
  #settled(deltas: FileDelta[]): FileDelta[] {
    for (const delta of deltas) if (delta.before && this.#store.touch(delta.before.oid)) delete delta.unkept;
    return deltas.sort(byPath);
  }

  #survey(keep: boolean): Promise<Survey> {
    return this.#inTurn(() => this.#surveyNow(keep));
  }

  #surveyNow(keep: boolean): Promise<Survey> {
    const exclude = this.#exclude.map((folder) => destinationOf(folder) ?? folder);
    return this.#surveyor.survey({ keep, exclude });
  }

  /** A survey must begin after it was asked for, and never see half a restore. */
  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }
}

const between = (before: Survey, after: Survey): FileDelta[] =>
  changesBetween(before, after, (path) => !tryLstat(join(after.layout.root, path)));
