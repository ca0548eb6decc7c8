import { type WorkspaceWatcher, watchWorkspace } from '@epiphany/workspace';

const SETTLE_MS = 60;
const POLL_MS = 800;

/** Says when it is worth looking at a folder again. It watches only while somebody listens. */
export class ChangeFeed {
  readonly #listeners = new Set<() => void>();
  #watcher: Promise<WorkspaceWatcher> | undefined;
  #poll: NodeJS.Timeout | undefined;
  #settling = false;

  constructor(private readonly root: string) {}

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    this.#watcher ??= this.#watch();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) void this.close();
    };
  }

  announce(): void {
    if (this.#listeners.size === 0 || this.#settling) return;
    this.#settling = true;
    setTimeout(() => {
      this.#settling = false;
      for (const listener of this.#listeners) listener();
    }, SETTLE_MS).unref();
  }

  async close(): Promise<void> {
    const watcher = this.#watcher;
    this.#watcher = undefined;
    clearInterval(this.#poll);
    await (await watcher)?.close();
  }

  async #watch(): Promise<WorkspaceWatcher> {
    const watcher = await watchWorkspace(this.root, () => this.announce());
    clearInterval(this.#poll);
    if (!watcher.working && this.#listeners.size > 0) this.#poll = setInterval(() => this.announce(), POLL_MS).unref();
    // Files may have changed while the watcher was starting.
    this.announce();
    return watcher;
  }
}
