import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../errors.js';
import type { FileVersion } from './file-delta.js';
import { DAY_MS, type ObjectStore, pathsIn, RETENTION_DAYS } from './object-store.js';

/** `earlier` is how a file was before changes that an undo left in place. The others replaced or removed the file. */
export type SetAsideCause = 'undo' | 'redo' | 'restore' | 'earlier';

/** A version of a file that stays within reach for 30 days, whatever happens to the threads. */
export interface SetAside {
  /** Relative to the root, or absolute if it lies outside. */
  path: string;
  version: FileVersion;
  bytes: number;
  cause: SetAsideCause;
  /** Unix milliseconds. */
  at: number;
}

const FOLDER = 'set-aside';

const timeOf = (list: string): number => Number.parseInt(basename(list), 10);
const hasExpired = (list: string): boolean => Date.now() - timeOf(list) > (RETENTION_DAYS + 1) * DAY_MS;

/** Notes files whose bytes are on disk in the store already. */
export function noteSetAside(store: ObjectStore, cause: SetAsideCause, files: Omit<SetAside, 'cause' | 'at'>[]): void {
  if (files.length === 0) return;
  const name = `${FOLDER}/${Date.now()}-${randomBytes(4).toString('hex')}.json`;
  store.writeFile(name, JSON.stringify({ cause, files }), { durable: true });
}

/** The latest first, and each version of a file once. */
export function listSetAside(storeFolder: string): SetAside[] {
  const lists = pathsIn(join(storeFolder, FOLDER)).filter((list) => !hasExpired(list));
  const found = new Map<string, SetAside>();
  for (const list of lists.sort().reverse()) {
    // Only `noteSetAside` writes these, and each one whole.
    const read = attempt((): { cause: SetAsideCause; files: SetAside[] } => JSON.parse(readFileSync(list, 'utf8')));
    for (const file of read?.files ?? []) {
      const key = `${file.version.oid} ${file.version.mode} ${file.path}`;
      if (read && !found.has(key)) found.set(key, { ...file, cause: read.cause, at: timeOf(list) });
    }
  }
  return [...found.values()];
}

export function pruneSetAside(storeFolder: string): void {
  for (const list of pathsIn(join(storeFolder, FOLDER)).filter(hasExpired)) attempt(() => rmSync(list));
}
