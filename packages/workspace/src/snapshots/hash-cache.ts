import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Stamp } from '../stamp.js';
import { isOid, type ObjectStore } from './object-store.js';
import type { Entry } from './read-file.js';

export const HASH_CACHE = 'hashes.json';
const VERSION = 1;

export const cacheKeyOf = ({ ino, size, mode, mtimeMs, ctimeMs }: Stamp, path: string): string =>
  `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs} ${path}`;

/** Oids by `cacheKeyOf`, as an earlier process left them. A damaged or foreign file is an empty cache. */
export async function loadHashes(store: ObjectStore): Promise<Map<string, string>> {
  try {
    const saved: { version?: unknown; hashes: [string, unknown][] } = JSON.parse(
      await readFile(join(store.folder, HASH_CACHE), 'utf8'),
    );
    const hashes = new Map<string, string>();
    if (saved.version === VERSION) for (const [key, oid] of saved.hashes) if (isOid(oid)) hashes.set(key, oid);
    return hashes;
  } catch {
    return new Map();
  }
}

export function saveHashes(store: ObjectStore, entries: Iterable<[string, Entry]>): void {
  const hashes: [string, string][] = [];
  for (const [path, { settled, stamp, version }] of entries)
    if (settled) hashes.push([cacheKeyOf(stamp, path), version.oid]);
  store.open();
  store.writeFile(HASH_CACHE, JSON.stringify({ version: VERSION, hashes }));
}
