import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/** Does synchronous work on each item, and lets the event loop run every few milliseconds. */
export async function eachInSlices<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() > deadline) {
      await setImmediate();
      deadline = performance.now() + SLICE_MS;
    }
  }
}
