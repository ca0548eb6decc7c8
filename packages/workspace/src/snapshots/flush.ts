import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { isLocal } from '../view/mounts.js';

/** Enough to keep the threads that wait for the disk busy. */
const FLUSHERS = 8;
/** Flushing a whole file system also waits for what others wrote, so it pays only for many files. */
const MANY = 200;

/** Whether it could flush the whole of every file system that holds one of these files. */
async function flushFileSystems(files: readonly string[]): Promise<boolean> {
  try {
    const byDevice = new Map(
      [...new Set(files.map((file) => dirname(file)))].map((folder) => [statSync(folder).dev, folder]),
    );
    const folders = [...byDevice.values()];
    if (!folders.every(isLocal)) return false;
    await promisify(execFile)('/bin/sync', ['-f', ...folders], { env: {} });
    return true;
  } catch {
    return false;
  }
}

/** Resolves once the bytes of these files would survive a power cut. */
export async function flushFiles(files: readonly string[]): Promise<void> {
  if (files.length >= MANY && process.platform === 'linux' && (await flushFileSystems(files))) return;
  const queue = files.values();
  const flusher = async (): Promise<void> => {
    for (const path of queue) {
      const file = await open(path, 'r');
      await file.sync().finally(() => file.close());
    }
  };
  await Promise.all(Array.from({ length: FLUSHERS }, flusher));
}
