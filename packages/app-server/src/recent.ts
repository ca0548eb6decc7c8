const KEEP_MS = 5000;

/** Keeps what a page was cut from for a moment, so that reading every page costs one read and not one each. */
export class Recent {
  readonly #kept = new Map<string, { version: string; value: unknown; timer: NodeJS.Timeout }>();

  /** One value is kept for each `slot`, which always holds the same type. */
  async get<T>(slot: string, version: string, read: () => T | Promise<T>, { anew = false } = {}): Promise<T> {
    const kept = this.#kept.get(slot);
    if (kept?.version === version && !anew) {
      kept.timer.refresh();
      return kept.value as T;
    }
    const value = await read();
    clearTimeout(this.#kept.get(slot)?.timer);
    this.#kept.set(slot, { version, value, timer: setTimeout(() => this.#kept.delete(slot), KEEP_MS).unref() });
    return value;
  }
}
