import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  closeSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from './errors.js';
import { realPath } from './paths.js';
import { tryLstat } from './stamp.js';

interface WriteOptions {
  /** Waits for the disk, so that the file survives a power cut. */
  durable?: boolean;
  /** Where the file is written before it takes its name. By default, beside it. */
  draft?: string;
  /** It is the user's, not a private one of ours: a link to it is followed, and it keeps its mode and its owner. */
  shared?: boolean;
  /** Fails with EEXIST if the file is there. */
  exclusive?: boolean;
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

/**
 * Writes a file, with its folders. No reader ever sees half of it.
 * Libraries for this handle the process's signals, which is not for a package of ours to decide.
 */
export function writeWhole(named: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  const { durable = false, shared = false, exclusive = false } = options;
  const path = shared && !exclusive ? realPath(named) : named;
  // In a shared folder, something may be waiting under a name that can be guessed.
  const draft = options.draft ?? `${path}.${shared ? randomUUID() : process.pid}.tmp`;
  const old = shared ? tryLstat(path) : undefined;
  mkdirSync(dirname(path), { recursive: true, mode: shared ? 0o777 : 0o700 });
  try {
    writeFileSync(draft, data, { mode: shared && !old ? 0o666 : 0o600, flush: durable });
    if (old) {
      attempt(() => chownSync(draft, old.uid, old.gid));
      chmodSync(draft, old.mode & 0o777);
    }
    (exclusive ? linkSync : renameSync)(draft, path);
    if (exclusive) rmSync(draft);
  } catch (error) {
    attempt(() => rmSync(draft));
    throw error;
  }
  if (durable) syncFolder(dirname(path));
}
