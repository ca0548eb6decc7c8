import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { messageOf } from '@epiphany/protocol/internal';
import { PRIVATE_FILE, PRIVATE_FOLDER } from './home.js';

export const isMissing = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && (error.code === 'ENOENT' || error.code === 'ENOTDIR');

/** Follows the links in as much of the path as exists. */
export const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));

/** Runs a write, and turns the system's refusal into one that a user can act on. */
export function storing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw storageError(path, error);
  }
}

export function storageError(path: string, cause: unknown): EpiphanyError {
  const advice = 'Free some disk space or mend the permissions, and try again.';
  return new EpiphanyError('storageFailed', `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause });
}

/** Makes a new name in a folder survive a power cut. */
export function syncFolder(folder: string): void {
  const fd = openSync(folder, 'r');
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** No reader ever sees half of the file. */
export function writeWhole(path: string, data: string | Uint8Array, { durable }: { durable: boolean }): void {
  const draft = `${path}.${process.pid}.tmp`;
  storing(path, () => {
    mkdirSync(dirname(path), PRIVATE_FOLDER);
    try {
      writeFileSync(draft, data, { mode: PRIVATE_FILE, flush: durable });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    if (durable) syncFolder(dirname(path));
  });
}
