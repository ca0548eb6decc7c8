import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt, type Listing, Pace, writeWhole } from '@epiphany/workspace';
import { isIntact, SEAL_BYTES, seal } from './seal.js';
import { decodeSegment, type Segment } from './segment.js';

const LISTING = 'listing';
const FOLDER_NAME = /^[0-9a-f]{24}$/;
const ABANDONED_WRITE_MS = 10 * 60 * 1000;
const ABANDONED_INDEX_MS = 30 * 24 * 60 * 60 * 1000;

export const cacheFolderOf = (cacheDir: string, root: string): string =>
  join(cacheDir, hash('sha256', root).slice(0, 24));

async function removeIfOlder(path: string, ageMs: number): Promise<void> {
  if (Date.now() - (await stat(path)).mtimeMs > ageMs) await rm(path, { recursive: true, force: true });
}

/**
 * A workspace's segments on disk, one file each, and its latest list of files. There is no manifest and no lock: each
 * says what it was made from, so any set of them is safe to load, and whatever is missing is made again. For the same
 * reason no failure here is an error: the index then lives in memory alone.
 */
export class IndexCache {
  readonly #folder: string;
  readonly #names = new WeakMap<Segment, string>();
  #writes: Promise<void> = Promise.resolve();

  constructor(
    private readonly cacheDir: string,
    root: string,
  ) {
    this.#folder = cacheFolderOf(cacheDir, root);
  }

  loadListing(): Listing | undefined {
    const bytes = this.#read(LISTING);
    return bytes && JSON.parse(bytes.toString('utf8', SEAL_BYTES));
  }

  saveListing(listing: Listing): void {
    const bytes = Buffer.from(' '.repeat(SEAL_BYTES) + JSON.stringify(listing));
    seal(bytes);
    this.#write(LISTING, bytes);
  }

  /** Oldest first, so that two processes prefer the same copy of a file. */
  async loadSegments(): Promise<Segment[]> {
    const names = attempt(() => readdirSync(this.#folder)) ?? [];
    const segments: Segment[] = [];
    const pace = new Pace();
    for (const name of names.sort()) {
      if (pace.due) await pace.rest();
      if (name.endsWith('.partial')) this.#enqueue(() => removeIfOlder(join(this.#folder, name), ABANDONED_WRITE_MS));
      const bytes = name.endsWith('.segment') ? this.#read(name) : undefined;
      if (!bytes) continue;
      const segment = decodeSegment(bytes);
      this.#names.set(segment, name);
      segments.push(segment);
    }
    this.#enqueue(() =>
      names.length > 0 ? utimes(this.#folder, new Date(), new Date()) : this.#dropAbandonedIndexes(),
    );
    return segments;
  }

  saveSegment(segment: Segment): void {
    const name = `${Date.now()}-${randomUUID()}.segment`;
    this.#names.set(segment, name);
    this.#write(name, segment.bytes);
  }

  deleteSegment(segment: Segment): void {
    const name = this.#names.get(segment);
    if (name) this.#delete(name);
  }

  flush(): Promise<void> {
    return this.#writes;
  }

  #enqueue(write: () => Promise<void> | void): void {
    this.#writes = this.#writes.then(write).catch(() => {});
  }

  #read(name: string): Buffer<ArrayBuffer> | undefined {
    const bytes = attempt(() => readFileSync(join(this.#folder, name)));
    if (!bytes || isIntact(bytes)) return bytes;
    this.#delete(name);
    return undefined;
  }

  #write(name: string, bytes: Uint8Array): void {
    const draft = join(this.#folder, `${randomUUID()}.partial`);
    this.#enqueue(() => writeWhole(join(this.#folder, name), bytes, { draft }));
  }

  #delete(name: string): void {
    this.#enqueue(() => rm(join(this.#folder, name), { force: true }));
  }

  async #dropAbandonedIndexes(): Promise<void> {
    for (const name of await readdir(this.cacheDir)) {
      if (FOLDER_NAME.test(name)) await removeIfOlder(join(this.cacheDir, name), ABANDONED_INDEX_MS);
    }
  }
}
