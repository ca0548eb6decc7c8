import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { EpiphanyError, isInside, messageOf } from '@epiphany/protocol';
import type { Stores, Workspace } from '@epiphany/thread-state';
import {
  attempt,
  type CopyOrigin,
  type FileDelta,
  type FileVersion,
  LINK_MODE,
  ORIGIN_FILE,
  Pace,
  realPath,
  sameVersion,
  scanWorkspace,
  tryLstat,
  writeWhole,
} from '@epiphany/workspace';
import type { Conflict } from '../landing/conflicts.js';
import { copyFile, copyLink, type Sides, targetInCopy } from './files.js';
import { borrowRepository } from './git.js';
import { bringIgnored } from './ignored.js';
import { deltasBetween, setVersion, type Tree } from './tree.js';

/** What the copy's work is measured against. A copy without this file was never finished. */
const BASE_FILE = 'base.json';

interface Base {
  files: [path: string, version: FileVersion][];
  /** Those of them that git ignores. */
  ignored: string[];
  conflicts: Conflict[];
  /** Writes to the copy that this base counts on, and that a kill may have cut short. */
  pending?: FileDelta[];
}

/** Whether the parent's commands may read an absolute path. What they may not is left out of the copy. */
export type Readable = (path: string) => boolean;

async function copyWorktree(sides: Sides, home: string, canRead: Readable): Promise<string[]> {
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
  return shared;
}

/** A specialist's own copy of a worktree, in the home. */
export class Copy {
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

  /** Copies the worktree as it is now. A failure leaves nothing behind. */
  static async make(stores: Stores, top: string, original: Workspace, canRead: Readable): Promise<Copy> {
    const copy = new Copy(stores, top);
    try {
      await Copy.remove(stores, top);
      mkdirSync(copy.#folder, { recursive: true, mode: 0o700 });
      const shared = await copyWorktree({ from: original.top, to: top }, realPath(stores.home.root), canRead);
      const origin: CopyOrigin = { top, of: original.top, shared };
      writeWhole(join(copy.#folder, ORIGIN_FILE), JSON.stringify(origin));
      if (copy.workspace.top !== top) throw new Error(`${top} lies inside the project ${copy.workspace.top}`);
      const files = [...(await copy.#look())];
      copy.#save({
        files: files.map(([path, { version }]) => [path, version]),
        ignored: files.flatMap(([path, { ignored }]) => (ignored ? path : [])),
        conflicts: [],
      });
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

  /**
   * The copy as it began and as it is. Ignored files count only if they are among the `edited`: the rest are what
   * builds and tests left behind. To `peek` writes nothing to the copy, so it is safe beside whoever works there.
   */
  async work(edited: ReadonlySet<string>, { peek = false } = {}): Promise<Work> {
    const stored = peek ? this.#load() : await this.settle();
    const [now, wasIgnored] = [await this.#look(), new Set(stored.ignored)];
    const base = new Map(stored.files);
    const isIgnored = (path: string): boolean =>
      now.has(path) ? now.get(path)?.ignored === true : wasIgnored.has(path);
    // One that has only become ignored, in a folder too large to look into, was not deleted.
    const isOutOfSight = (path: string): boolean => !now.has(path) && tryLstat(join(this.top, path))?.isFile() === true;
    const changes = deltasBetween(base, new Map([...now].map(([path, { version }]) => [path, version])))
      .filter(({ path }) => !isOutOfSight(path) && (edited.has(path) || !isIgnored(path)))
      .map((delta) => (isIgnored(delta.path) ? { ...delta, ignored: true } : delta));
    // A snapshot keeps no large file.
    await this.workspace.snapshots.keep(changes.map(({ path }) => path));
    const changed = new Set(changes.map(({ path }) => path));
    for (const path of wasIgnored) if (!changed.has(path)) base.delete(path);
    const files = new Map(base);
    for (const { path, after } of changes) setVersion(files, path, after);
    return { base, files, changes, conflicts: stored.conflicts };
  }

  /** Brings the copy up to date: it then holds `merged`, and its work is measured against the `original`'s files, `ours`. */
  async advance(
    work: Work,
    { original, ours, merged, conflicts }: { original: Workspace; ours: Tree; merged: Tree; conflicts: Conflict[] },
  ): Promise<void> {
    const stored = await this.settle();
    const base = new Map(stored.files);
    const news = deltasBetween(work.base, ours);
    await original.snapshots.keep(news.map(({ path }) => path));
    const [pending, left] = [[] as FileDelta[], new Set<string>()];
    for (const step of deltasBetween(work.files, merged)) {
      const isTooLarge = step.after && !(await original.snapshots.read(step.after));
      if (isTooLarge || this.#onlyLeadsElsewhere(step, original.top)) left.add(step.path);
      else pending.push(step);
    }
    for (const { path, after } of news) if (!left.has(path)) setVersion(base, path, after);
    if (news.length + pending.length + conflicts.length === 0) return;
    const ignored = stored.ignored.filter((path) => base.has(path));
    const outdated = new Set([...news, ...conflicts].map(({ path }) => path));
    const standing = stored.conflicts.filter(({ path }) => !outdated.has(path));
    this.#save({ files: [...base], ignored, conflicts: [...standing, ...conflicts], pending });
    await this.settle();
  }

  get #folder(): string {
    return dirname(this.top);
  }

  /** A link that had to be spelled differently in the copy is no change of the user's. */
  #onlyLeadsElsewhere({ path, before, after }: FileDelta, from: string): boolean {
    if (before?.mode !== LINK_MODE || after?.mode !== LINK_MODE) return false;
    return attempt(() => readlinkSync(join(this.top, path)) === targetInCopy({ from, to: this.top }, path)) === true;
  }

  async #look(): Promise<ReturnType<Workspace['snapshots']['filesOf']>> {
    const { snapshots } = this.workspace;
    return snapshots.filesOf(await snapshots.take());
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
  /** Those that earlier landings left in the copy. */
  conflicts: Conflict[];
}
