import { type FSWatcher, watch } from 'node:fs';
import { join, sep } from 'node:path';
import { isInside } from '@epiphany/protocol';
import { attempt, isAbsent } from './errors.js';
import { isTooBroad, MAX_NEW_NAMES, realRootOf, Scanner } from './listing/scan.js';
import { Pace } from './pace.js';
import { isSettled, tryLstat } from './stamp.js';

/** Paths are relative to the root, and may name ignored files. `unknown` means that anything may have changed. */
export type ChangeListener = (paths: string[] | 'unknown') => void;

export interface WorkspaceWatcher {
  /** False if the watch could not start, or has since failed: the caller must then look for itself. */
  readonly working: boolean;
  close(): Promise<void>;
}

const BATCH_MS = 10;
const MAX_BATCH = 2_000;
const REWATCH_MS = 50;
/** Linux watches one folder at a time, so there ignored folders can be left out. */
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

const watches = new Map<string, SharedWatch>();

/** Hints at changes. It never throws and never keeps the process alive. Callers share one watch per root. */
export async function watchWorkspace(root: string, onChange: ChangeListener): Promise<WorkspaceWatcher> {
  const real = attempt(() => realRootOf(root));
  if (real === undefined || isTooBroad(real)) return { working: false, close: async () => {} };
  const known = watches.get(real);
  const shared = known?.working ? known : new SharedWatch(real);
  watches.set(real, shared);
  const subscriber = { onChange };
  shared.subscribers.add(subscriber);
  await shared.started;
  return {
    get working() {
      return shared.working && shared.subscribers.has(subscriber);
    },
    async close() {
      shared.subscribers.delete(subscriber);
      if (shared.subscribers.size > 0) return;
      shared.stop();
      if (watches.get(real) === shared) watches.delete(real);
    },
  };
}

class SharedWatch {
  readonly subscribers = new Set<{ onChange: ChangeListener }>();
  readonly started: Promise<void>;
  working = true;
  readonly #root: string;
  readonly #folders = new Map<string, FSWatcher>();
  #batch: Set<string> | 'unknown' | undefined;
  /** The folders to look at anew. The root stands for all. */
  readonly #due = new Set<string>();
  #scanner: Scanner | undefined;
  #watching: Promise<void>;

  constructor(root: string) {
    this.#root = root;
    this.#watching = this.#watchFolders(['']).catch(() => this.stop());
    this.started = this.#watching;
  }

  stop(): void {
    this.working = false;
    this.#unwatch(() => true);
  }

  #fail(): void {
    this.stop();
    this.#report('unknown');
  }

  #unwatch(matches: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#folders) {
      if (!matches(folder)) continue;
      watcher.close();
      this.#folders.delete(folder);
    }
  }

  /** The folders at and below these that are not ignored. */
  async #foldersIn(tops: string[]): Promise<Iterable<string>> {
    const isFew = tops.length <= MAX_NEW_NAMES && !tops.includes('');
    const near = isFew ? await this.#scanner?.scanNames(tops) : undefined;
    if (near) return near.folders;
    this.#scanner = new Scanner(this.#root, {});
    const wanted = new Set(['', ...(await this.#scanner.scanAll()).folders]);
    this.#unwatch((folder) => !wanted.has(folder));
    return wanted;
  }

  async #watchFolders(tops: string[]): Promise<void> {
    if (WATCHES_TREES) return this.#watch('');
    const scannedAt = Date.now();
    const pace = new Pace();
    for (const folder of await this.#foldersIn(tops)) {
      if (pace.due) await pace.rest();
      if (!this.working || this.#folders.has(folder)) continue;
      this.#watch(folder);
      // It may have gained a subfolder between the scan and the watch.
      const stats = tryLstat(join(this.#root, folder));
      if (stats && !isSettled(stats, scannedAt)) this.#rewatchSoon(folder);
    }
  }

  #watch(folder: string): void {
    try {
      const options = { persistent: false, recursive: WATCHES_TREES };
      const watcher = watch(join(this.#root, folder), options, (event, name) => this.#onEvent(event, folder, name));
      watcher.on('error', () => this.#fail());
      this.#folders.set(folder, watcher);
    } catch (error) {
      if (!isAbsent(error)) throw error;
    }
  }

  #onEvent(event: string, folder: string, name: string | null): void {
    if (name === null) return this.#report('unknown');
    const path = join(folder, name).replaceAll(sep, '/');
    if (/(^|\/)\.git\//.test(path)) return;
    if (!WATCHES_TREES && event === 'rename' && this.#folders.has(path)) {
      // A watch follows its folder, wherever that went, and not the name.
      this.#unwatch((watched) => isInside(path, watched));
      return this.#rewatchSoon(path, true);
    }
    const isFolder = event === 'rename' && tryLstat(join(this.#root, path))?.isDirectory();
    if (name.endsWith('.gitignore') || (isFolder && name === '.git')) this.#rewatchSoon('', true);
    else if (isFolder) this.#rewatchSoon(path, true);
    else this.#report([path]);
  }

  #rewatchSoon(folder: string, reportNow = false): void {
    if (reportNow) this.#report('unknown');
    if (WATCHES_TREES) return;
    const isPlanned = this.#due.size > 0;
    this.#due.add(folder);
    if (isPlanned) return;
    const rewatch = async (): Promise<void> => {
      const tops = [...this.#due];
      this.#due.clear();
      if (!this.working) return;
      const before = new Set(this.#folders.values());
      await this.#watchFolders(tops);
      // What happened in a folder before it was watched went unseen.
      if ([...this.#folders.values()].some((watcher) => !before.has(watcher))) this.#report('unknown');
    };
    setTimeout(() => {
      this.#watching = this.#watching.then(rewatch).catch(() => this.#fail());
    }, REWATCH_MS).unref();
  }

  #report(paths: string[] | 'unknown'): void {
    if (!this.#batch) setTimeout(() => this.#flush(), BATCH_MS).unref();
    const batch = this.#batch ?? new Set();
    if (paths === 'unknown' || batch === 'unknown' || batch.size >= MAX_BATCH) {
      this.#batch = 'unknown';
    } else {
      for (const path of paths) batch.add(path);
      this.#batch = batch;
    }
  }

  #flush(): void {
    const batch = this.#batch ?? [];
    this.#batch = undefined;
    for (const { onChange } of this.subscribers) onChange(batch === 'unknown' ? batch : [...batch]);
  }
}
