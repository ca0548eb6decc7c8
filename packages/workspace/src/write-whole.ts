import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from './errors.js';

interface WriteOptions {
  /** Waits for the disk, so that the file survives a power cut. */
  durable?: boolean;
  /** Where the file is written before it takes its name. By default, beside it. */
  draft?: string;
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
 * Writes a private file, with its folders. No reader ever sees half of it.
 * Libraries for this handle the process's signals, which is not for a package of ours to decide.
 */
export function writeWhole(path: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  const { durable = false, draft = `${path}.${process.pid}.tmp` } = options;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, data, { mode: 0o600, flush: durable });
    renameSync(draft, path);
  } catch (error) {
    attempt(() => rmSync(draft));
    throw error;
  }
  if (durable) syncFolder(dirname(path));
}
