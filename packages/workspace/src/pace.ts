import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/**
 * Synchronous file calls are several times cheaper than their promises, so loops over a tree use them,
 * and give way to the event loop with `if (pace.due) await pace.rest()`.
 */
export class Pace {
  #until = performance.now() + SLICE_MS;

  /** Does synchronous work on each item at this pace. */
  static async each<T>(items: readonly T[], work: (item: T) => void): Promise<void> {
    const pace = new Pace();
    for (const item of items) {
      if (pace.due) await pace.rest();
      work(item);
    }
  }

  get due(): boolean {
    return performance.now() > this.#until;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.#until = performance.now() + SLICE_MS;
  }
}
