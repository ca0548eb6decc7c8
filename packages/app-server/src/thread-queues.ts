/**
 * Whoever sends them, the requests on one thread take effect in the order in which they came, and so does its unloading.
 * No request can therefore find its thread closing under it. A task must not reject.
 */
export class ThreadQueues {
  readonly #latest = new Map<string, Promise<void>>();

  /** Runs a task after those that are queued now. Later ones do not wait for it. */
  after(threadId: string, task: () => Promise<void>): Promise<void> {
    return this.#latest.get(threadId)?.then(task) ?? task();
  }

  add(threadId: string, task: () => Promise<void>): Promise<void> {
    const done = this.after(threadId, task).finally(() => {
      if (this.#latest.get(threadId) === done) this.#latest.delete(threadId);
    });
    this.#latest.set(threadId, done);
    return done;
  }

  async drained(): Promise<void> {
    await Promise.all(this.#latest.values());
  }
}
