import { closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EpiphanyError, errnoOf } from '@epiphany/protocol';
import { storing } from './files.js';
import { type Home, PRIVATE_FILE, PRIVATE_FOLDER } from './home.js';

// Locks of the operating system: a killed process lets go of them at once.
interface NativeLocks {
  /** Throws EAGAIN if the lock is taken. A length of 0 is the whole file. */
  tryLock(fd: number, offset: number, length: number, exclusive: boolean): void;
  unlock(fd: number, offset: number, length: number): void;
}

/** The package's own search for its binary takes nearly as long as Node takes to start. Its version is pinned. */
function loadNative(): NativeLocks {
  const require = createRequire(import.meta.url);
  const prebuilds = join(dirname(require.resolve('fs-native-extensions')), 'prebuilds');
  return require(join(prebuilds, `${process.platform}-${process.arch}`, 'fs-native-extensions.node'));
}

let loaded: NativeLocks | undefined;
const native = (): NativeLocks => (loaded ??= loadNative());

export function tryLock(fd: number, shared = false): boolean {
  try {
    native().tryLock(fd, 0, 0, !shared);
    return true;
  } catch (error) {
    if (errnoOf(error) === 'EAGAIN') return false;
    throw error;
  }
}

export const unlock = (fd: number): void => native().unlock(fd, 0, 0);

/** Polls, because a blocking wait could not be given up if the holder were suspended. */
export async function lockWithin(fd: number, timeoutMs: number): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!tryLock(fd)) {
    if (performance.now() > deadline) return false;
    await sleep(1 + Math.random() * 4);
  }
  return true;
}

function openLockFile(home: Home, name: string): number {
  const path = home.path('locks', name);
  return storing(path, () => {
    mkdirSync(home.path('locks'), PRIVATE_FOLDER);
    return openSync(path, constants.O_RDWR | constants.O_CREAT, PRIVATE_FILE);
  });
}

/** Takes the named lock and returns its release, or undefined if another holder keeps it. */
export async function acquire(home: Home, name: string, timeoutMs: number): Promise<(() => void) | undefined> {
  const fd = openLockFile(home, name);
  if (await lockWithin(fd, timeoutMs)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

/** Runs `body` under the named lock. `refusal` says what it means if another process keeps the lock. */
export async function withLock<T>(
  home: Home,
  { name, timeoutMs, refusal }: { name: string; timeoutMs: number; refusal: string },
  body: () => T | Promise<T>,
): Promise<T> {
  const release = await acquire(home, name, timeoutMs);
  if (!release) throw new EpiphanyError('threadHeld', refusal);
  try {
    return await body();
  } finally {
    release();
  }
}

export function isHeld(home: Home, name: string): boolean {
  if (!existsSync(home.path('locks', name))) return false;
  const fd = openSync(home.path('locks', name), 'r');
  try {
    return !tryLock(fd, true);
  } finally {
    closeSync(fd);
  }
}
