import { randomBytes } from 'node:crypto';
import { closeSync, readSync, writeSync } from 'node:fs';
import { lockWithin, openLockFile, tryLock, unlock } from '../store/locks.js';
import type { Workspace } from './workspace.js';

const TOKEN_BYTES = 8;

/**
 * Runs `write`, and says whether another thread, in any process, wrote to the same workspace meanwhile.
 * Each writer holds a shared lock, by which later ones see it, and leaves a token, by which earlier ones do.
 */
export async function inWriteWindow<T>(
  workspace: Workspace,
  write: () => Promise<T>,
): Promise<{ result: T; contested: boolean }> {
  const fd = openLockFile(workspace.home, `writes-${workspace.key}`);
  try {
    const mine = randomBytes(TOKEN_BYTES);
    writeSync(fd, mine, 0, TOKEN_BYTES, 0);
    const alone = tryLock(fd);
    if (alone) unlock(fd);
    await lockWithin(fd, 1000, true);
    const result = await write();
    const latest = Buffer.alloc(TOKEN_BYTES);
    readSync(fd, latest, 0, TOKEN_BYTES, 0);
    return { result, contested: !alone || !latest.equals(mine) };
  } finally {
    closeSync(fd);
  }
}
