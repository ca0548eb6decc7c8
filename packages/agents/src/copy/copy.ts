import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { EpiphanyError, isInside, messageOf, type RolloutRecord } from '@epiphany/protocol';
import type { Stores, Workspace } from '@epiphany/thread-state';
import {
  attempt,
  type CopyOrigin,
  type FileDelta,
  type FileVersion,
  type GitPosition,
  isIncidental,
  LINK_MODE,
  ORIGIN_FILE,
  Pace,
  realPath,
  sameVersion,
  scanWorkspace,
  writeWhole,
} from '@epiphany/workspace';
import { Mutex } from 'async-mutex';
import type { Conflict } from '../landing/conflicts.js';
import type { UsersEdit } from '../landing/users-edits.js';
import { copyFile, copyLink, type Sides } from './files.js';
import { borrowRepository } from './git.js';
import { bringIgnored, holdsBuild, holdsDependencies, ownFolders } from './ignored.js';
import { intentOf, isLeftOver, meantAmong } from './intent.js';
import { asSpelled, type Respelled, respelledLinks } from './links.js';
import { linkNeighbours } from './neighbours.js';
import { deltasBetween, isPlainPath, setVersion, type Tree, withFolders } from './tree.js';

/** What the copy's work is measured against. A copy without this file was never finished. */
const BASE_FILE = 'base.json';

const LINKED = { dependencies: holdsDependencies, builds: holdsBuild };

interface Base {
  files: [path: string, version: FileVersion][];
  /** Those of them that git ignores. */
  ignored: string[];
  conflicts: Conflict[];
  /** Writes to the copy that this base counts on, and that a kill may have cut short. */
  pending?: FileDelta[];
  /** When the copy was made, and where git stood in it. */
  madeAt: string;
  git: GitPosition | undefined;
  respelled: Respelled[];
  /** The files that an earlier copy had changed. */
  carried: string[];
  /** The files that have left the base since. */
  dropped: string[];
  usersEdits: UsersEdit[];
}

/** Whether the parent's commands may read an absolute path. What they may not is left out of the copy. */
export type Readable = (path: string) => boolean;

async function copyWorktree(sides: Sides, home: string, canRead: Readable): Promise<Omit<CopyOrigin, 'top' | 'of'>> {
  const scan = await scanWorkspace(sides.from, { exclude: [home] });
  const isWanted = (path: string): boolean =>
    !isInside(home, join(sides.from, path)) && canRead(join(sides.from, path));
  for (const folder of ['', ...scan.folders]) mkdirSync(join(sides.to, folder), { recursive: true });
  await Pace.each(scan.files, (path) => {
    if (isWanted(path)) copyFile(sides, path);
  });
  for (const path of scan.links) copyLink(sides, path);
  const shared = await bringIgnored(sides, scan.ignored, isWanted);
  for (const repository of scan.repositories.filter(({ top }) => isInside(sides.from, top))) {
    borrowRepository(repository, join(sides.to, relative(sides.from, repository.top)));
    shared.push(realPath(repository.commonDir));
  }
  return { shared, neighbours: linkNeighbours(sides, scan.files, [BASE_FILE, ORIGIN_FILE]) };
}

/** A specialist's own copy of a worktree, in the home. */
export class Copy {
  readonly #owning = new Mutex();
  readonly #owned = new Set<keyof typeof LINKED>();

  private constructor(
    private readonly stores: Stores,
    readonly top: string,
  ) {}

  static topFor(stores: Stores, taskId: string, original: Workspace): string {
    // Short, since models copy it by hand and a socket's path has little room. The end of an id is its random part.
    return join(realPath(stores.home.path('copies', taskId.slice(-12))), basename(original.top));
  }

  /** The copy at `top`, if one was made to the end. */
  static at(stores: Stores, top: string | undefined): Copy | undefined {
    const copy = top === undefined ? undefined : new Copy(stores, top);
    return copy && existsSync(join(copy.#folder, BASE_FILE)) ? copy : undefined;
  }

  /** Copies the worktree as it is now, with the `earlier` work of a copy that is gone. A failure leaves nothing behind. */
  static async make(
    stores: Stores,
    top: string,
    original: Workspace,
    canRead: Readable,
    earlier: FileDelta[],
  ): Promise<Copy> {
    const copy = new Copy(stores, top);
    try {
      await Copy.remove(stores, top);
      mkdirSync(copy.#folder, { recursive: true, mode: 0o700 });
      const links = await copyWorktree({ from: original.top, to: top }, realPath(stores.home.root), canRead);
      const origin: CopyOrigin = { top, of: original.top, ...links };
      writeWhole(join(copy.#folder, ORIGIN_FILE), JSON.stringify(origin));
      if (copy.workspace.top !== top) throw new Error(`${top} lies inside the project ${copy.workspace.top}`);
      const files = [...(await copy.#look())];
      const respelled = await respelledLinks(files, original);
      const base = new Map(files.map(([path, { version }]) => [path, asSpelled(top, respelled, path, version)]));
      for (const { path, before } of earlier) setVersion(base, path, before);
      const carried = new Set(earlier.map(({ path }) => path));
      copy.#save({
        files: [...base],
        ignored: files.flatMap(([path, { ignored }]) => (ignored && !carried.has(path) ? path : [])),
        carried: [...carried],
        pending: earlier,
        conflicts: [],
        madeAt: new Date().toISOString(),
        git: await copy.workspace.snapshots.head(),
        respelled,
        dropped: [],
        usersEdits: [],
      });
      await copy.settle();
      return copy;
    } catch (cause) {
      await Copy.remove(stores, top).catch(() => {});
      throw new EpiphanyError('invalidParams', `No copy of the workspace could be made: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  static async remove(stores: Stores, top: string): Promise<void> {
    const folder = new Copy(stores, top).#folder;
    // The path comes from a rollout, which may have been brought from another home.
    if (dirname(folder) !== realPath(stores.home.path('copies'))) return;
    await stores.closeWorkspacesIn(folder);
    // First, so that half a copy never passes for one in which files were deleted.
    await rm(join(folder, BASE_FILE), { force: true });
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
    // Some tools leave folders that even their owner may not write to.
    await remove().catch(() => promisify(execFile)('chmod', ['-R', 'u+rwX', folder]).then(remove));
  }

  get workspace(): Workspace {
    return this.stores.workspaceAt(this.top);
  }

  /** Whether the project has moved away from where the copy's links and git objects lead. */
  get isStranded(): boolean {
    return !existsSync(this.workspace.copy?.of ?? this.top);
  }

  /** Gives the copy its own dependencies or built files, in place of links to the user's. */
  async own(kind: keyof typeof LINKED, canRead: Readable): Promise<void> {
    const { of: from, shared = [] } = this.workspace.copy ?? {};
    const folders = shared.filter(LINKED[kind]);
    if (!from || folders.length === 0) return;
    const isWanted = (path: string): boolean => canRead(join(from, path));
    await this.#owning.runExclusive(async () => {
      if (!this.#owned.has(kind)) await ownFolders({ from, to: this.top }, folders, isWanted);
      this.#owned.add(kind);
    });
  }

  /**
   * The copy as it began and as it is. Ignored files count only if the worker's `records` show that it meant them: the
   * rest are what builds and tests left behind. To `peek` writes nothing, so it is safe beside whoever works there.
   */
  async work(records: readonly RolloutRecord[], { peek = false } = {}): Promise<Work> {
    const stored = peek ? this.#load() : await this.settle();
    const { snapshots } = this.workspace;
    const intent = await intentOf(
      this.top,
      records.filter(({ timestamp }) => timestamp >= stored.madeAt),
    );
    for (const path of stored.carried) intent.edited.add(path);
    const [seen, wasIgnored, base] = [await this.#look(), new Set(stored.ignored), new Map(stored.files)];
    const now = new Map([...seen].map(([path, { version }]) => [path, version]));
    // A snapshot does not look into large ignored folders.
    const unseen = [...intent.before.keys(), ...stored.carried, ...base.keys()].filter(
      (path) => !seen.has(path) && isPlainPath(this.top, path),
    );
    for (const [path, version] of await snapshots.keep(unseen)) {
      const before = intent.before.get(path);
      if (before && !base.has(path) && !stored.dropped.includes(path) && (version || intent.edited.has(path))) {
        base.set(path, before);
        wasIgnored.add(path);
      }
      setVersion(now, path, version);
    }
    for (const [path, version] of now) now.set(path, asSpelled(this.top, stored.respelled, path, version));

    const isListed = (path: string): boolean =>
      (base.has(path) && !wasIgnored.has(path)) || (seen.has(path) && !seen.get(path)?.ignored);
    const all = deltasBetween(base, now).map((delta) => (isListed(delta.path) ? delta : { ...delta, ignored: true }));
    // A snapshot keeps no large file.
    await snapshots.keep(all.flatMap(({ path, ignored }) => (ignored && !intent.before.has(path) ? [] : path)));
    const changes = await meantAmong(all, intent, async (version) =>
      (await snapshots.read(version))?.includes(this.top),
    );
    const changed = new Set(changes.map(({ path }) => path));
    const left = all.flatMap(({ path, after }) =>
      !after || changed.has(path) || isIncidental(path) || isLeftOver(path) ? [] : path,
    );
    for (const path of wasIgnored) if (!changed.has(path)) base.delete(path);
    const files = new Map(base);
    for (const { path, after } of changes) setVersion(files, path, after);
    const { conflicts, usersEdits, git } = stored;
    return { base, files, changes, left, conflicts, usersEdits, git };
  }

  /** Whether the copy's files are as these changes leave them. */
  async holds(deltas: readonly FileDelta[]): Promise<boolean> {
    const { respelled } = this.#load();
    const now = await this.workspace.snapshots.keep(deltas.map(({ path }) => path));
    return deltas.every(({ path, after }) => {
      const version = now.get(path) ?? null;
      return sameVersion(version && asSpelled(this.top, respelled, path, version), after);
    });
  }

  /** Brings the copy up to date: it then holds `merged`, and its work is measured against the `original`'s files, `ours`. */
  async advance(
    work: Work,
    {
      original,
      ours,
      merged,
      conflicts,
      usersEdits,
    }: { original: Workspace; ours: Tree; merged: Tree } & Pick<Work, 'conflicts' | 'usersEdits'>,
  ): Promise<void> {
    const stored = await this.settle();
    const base = new Map(stored.files);
    const news = deltasBetween(work.base, ours);
    await original.snapshots.keep(news.map(({ path }) => path));
    const [pending, left] = [[] as FileDelta[], new Set<string>()];
    for (const step of deltasBetween(work.files, merged)) {
      if (step.after && !(await original.snapshots.read(step.after))) left.add(step.path);
      else pending.push(withFolders(step, original.top));
    }
    for (const { path, after } of news) if (!left.has(path)) setVersion(base, path, after);
    if (news.length + pending.length + conflicts.length === 0) return;
    const outdated = new Set([...news, ...conflicts].map(({ path }) => path));
    this.#save({
      ...stored,
      files: [...base],
      ignored: stored.ignored.filter((path) => base.has(path)),
      conflicts: [...stored.conflicts.filter(({ path }) => !outdated.has(path)), ...conflicts],
      dropped: [...stored.dropped, ...news.flatMap(({ path, after }) => (after ? [] : path))],
      usersEdits: [...stored.usersEdits, ...usersEdits],
      pending,
    });
    await this.settle();
  }

  get #folder(): string {
    return dirname(this.top);
  }

  async #look(): Promise<ReturnType<Workspace['snapshots']['filesOf']>> {
    const { snapshots, copy } = this.workspace;
    const isShared = (path: string): boolean =>
      copy !== undefined && attempt(() => readlinkSync(join(this.top, path))) === join(copy.of, path);
    const files = [...snapshots.filesOf(await snapshots.take())];
    return new Map(files.filter(([path, { version }]) => version.mode !== LINK_MODE || !isShared(path)));
  }

  #load(): Base {
    // Only `#save` writes this file, and writes it whole.
    return JSON.parse(readFileSync(join(this.#folder, BASE_FILE), 'utf8'));
  }

  #save(base: Base): void {
    writeWhole(join(this.#folder, BASE_FILE), JSON.stringify(base), { durable: true });
  }

  /** The base, with its pending writes done. */
  async settle(): Promise<Base> {
    const { pending, ...base } = this.#load();
    if (!pending) return base;
    const { snapshots } = this.workspace;
    const paths = pending.map(({ path }) => path);
    snapshots.tidy(paths);
    const now = await snapshots.keep(paths);
    const restore = pending.map((step) => ({ ...step, before: now.get(step.path) ?? null }));
    await snapshots.restore(
      { restore: restore.filter((step) => !sameVersion(step.before, step.after)) },
      { cause: null },
    );
    this.workspace.wrote();
    this.#save(base);
    return base;
  }
}

export interface Work {
  base: Tree;
  files: Tree;
  changes: FileDelta[];
  /** The ignored files that its commands wrote without naming them. They do not land. */
  left: string[];
  /** Those that earlier landings left in the copy. */
  conflicts: Conflict[];
  usersEdits: UsersEdit[];
  git: GitPosition | undefined;
}
