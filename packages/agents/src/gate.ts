import { Mutex, type Semaphore } from 'async-mutex';

/** Waits for a lock, unless the signal comes first. Returns its release. */
function acquire(lock: Mutex | Semaphore, signal: AbortSignal): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal.reason);
    if (signal.aborted) return giveUp();
    signal.addEventListener('abort', giveUp, { once: true });
    lock.acquire().then((taken) => {
      const release = Array.isArray(taken) ? taken[1] : taken;
      signal.removeEventListener('abort', giveUp);
      if (signal.aborted) release();
      else resolve(release);
    }, reject);
  });
}

export async function holding<T>(lock: Mutex | Semaphore, signal: AbortSignal, job: () => Promise<T>): Promise<T> {
  const release = await acquire(lock, signal);
  try {
    return await job();
  } finally {
    release();
  }
}

/** Keeps landings apart from the parent's own calls, so that each change to a file has one known author. */
export class FileGate {
  readonly #mutex = new Mutex();
  #parents: Promise<() => void> | undefined;

  /** The parent is about to touch files. It keeps the gate until `parentRests`. */
  async parentWorks(signal: AbortSignal): Promise<void> {
    await (this.#parents ??= acquire(this.#mutex, signal));
  }

  parentRests(): void {
    this.#parents?.then(
      (release) => release(),
      () => {},
    );
    this.#parents = undefined;
  }

  alone<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    return holding(this.#mutex, signal, job);
  }
}
