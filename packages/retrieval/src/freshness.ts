import { dirname, join } from 'node:path';
import {
  isSettled,
  sameStamp,
  type Stamp,
  tryLstat,
  type View,
  watchWorkspace,
  type WorkspaceWatcher,
} from '@epiphany/workspace';

const WATCH_AFTER_MS = 250;

/** Decides when the index must be refreshed, and runs one refresh at a time. */
export class Freshness {
  /** Files that are known to have changed since the index last looked. */
  readonly dirtyPaths = new Set<string>();
  #distrusted = new Set<string>();
  /** When the latest finished refresh began, and when a change was last reported. */
  #lookedAt = -Infinity;
  #changedAt = -Infinity;
  #running: Promise<void> | undefined;
  #watcher: Promise<WorkspaceWatcher> | undefined;
  #watchTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly view: View,
    private readonly refresh: (distrusted: Set<string>) => Promise<void>,
    private readonly onChange: () => void,
  ) {}

  get isRefreshing(): boolean {
    return this.#running !== undefined;
  }

  get isStale(): boolean {
    return this.#changedAt >= this.#lookedAt;
  }

  /** The files are read again, even if their stamps are the same. */
  invalidate(paths: string[]): void {
    for (const path of paths) this.#distrusted.add(path);
    this.#noteChange(paths);
    this.onChange();
  }

  /** Starting a watch walks the tree, as does the sweep that backs it up, so both wait for a pause in the searches. */
  watchSoon(root: string, indexedStamp: (path: string) => Stamp | undefined): void {
    if (this.#closed || (this.#watcher && !this.view.wantsSweep)) return;
    const isNews = (path: string): boolean => {
      const stamp = indexedStamp(path);
      if (stamp) return !sameStamp(stamp, tryLstat(join(root, path)));
      // Any other file matters only if it may be new. Else a busy, ignored log would keep the index stale.
      const folder = tryLstat(dirname(join(root, path)));
      return !folder || !isSettled(folder, Date.now() - (performance.now() - this.#lookedAt));
    };
    const onChange = (paths: string[] | 'unknown'): void => {
      const changed = paths === 'unknown' ? [] : paths.filter(isNews);
      if (paths === 'unknown' || changed.length > 0) {
        this.#noteChange(changed);
        this.onChange();
      }
    };
    clearTimeout(this.#watchTimer);
    this.#watchTimer = setTimeout(() => {
      this.#watcher ??= watchWorkspace(root, onChange);
      this.view.follow();
      if (!this.view.wantsSweep || this.#running) return;
      this.view.doubt();
      // If the folder cannot be indexed, the next search says why.
      this.join().catch(() => {});
    }, WATCH_AFTER_MS).unref();
  }

  /** Resolves once the index has every change that was made before `askedAt`, or reported before this call. */
  async ensure(askedAt: number): Promise<void> {
    const needed = Math.max(this.#changedAt, askedAt);
    while (this.#lookedAt <= needed) await this.join();
  }

  /** The refresh that is running, or else a new one. */
  join(): Promise<void> {
    this.#running ??= this.#run().finally(() => (this.#running = undefined));
    return this.#running;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#watchTimer);
    await this.#running?.catch(() => {});
    await (await this.#watcher)?.close();
  }

  #noteChange(paths: string[]): void {
    this.#changedAt = performance.now();
    for (const path of paths) this.dirtyPaths.add(path);
  }

  async #run(): Promise<void> {
    const startedAt = performance.now();
    const distrusted = this.#distrusted;
    this.#distrusted = new Set();
    try {
      await this.refresh(distrusted);
    } catch (error) {
      for (const path of distrusted) this.#distrusted.add(path);
      this.#noteChange([...distrusted]);
      throw error;
    }
    this.#lookedAt = startedAt;
    if (!this.isStale) this.dirtyPaths.clear();
  }
}
