import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeSegment, isIntact, type Segment } from './segment.js';

const FOLDER_NAME = /^[0-9a-f]{24}$/;
const ABANDONED_WRITE_MS = 10 * 60 * 1000;
const ABANDONED_INDEX_MS = 30 * 24 * 60 * 60 * 1000;

async function removeIfOlder(path: string, ageMs: number): Promise<void> {
  if (Date.now() - (await stat(path)).mtimeMs > ageMs) await rm(path, { recursive: true, force: true });
}

/**
 * A workspace's segments on disk, one file each. There is no manifest and no lock: a segment says which version of
 * each file it holds, so any set of them is safe to load, and whatever is missing is indexed again. For the same
 * reason no failure here is an error: the index then lives in memory alone.
 */
export class SegmentCache {
  readonly #folder: string;
  readonly #names = new WeakMap<Segment, string>();
  #writes: Promise<void> = Promise.resolve();

  constructor(
    private readonly cacheDir: string,
    root: string,
  ) {
    this.#folder = join(cacheDir, createHash('sha256').update(root).digest('hex').slice(0, 24));
  }

  /** Oldest first, so that two processes prefer the same copy of a file. */
  async load(): Promise<Segment[]> {
    const names = await readdir(this.#folder).catch((): string[] => []);
    const segments = await Promise.all(names.sort().map((name) => this.#read(name).catch(() => undefined)));
    this.#enqueue(() =>
      names.length > 0 ? utimes(this.#folder, new Date(), new Date()) : this.#dropAbandonedIndexes(),
    );
    return segments.filter((segment) => segment !== undefined);
  }

  save(segment: Segment): void {
    const file = join(this.#folder, `${Date.now()}-${randomUUID()}.segment`);
    this.#names.set(segment, file);
    this.#enqueue(async () => {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await writeFile(`${file}.partial`, segment.bytes, { mode: 0o600 });
      await rename(`${file}.partial`, file);
    });
  }

  delete(segment: Segment): void {
    const file = this.#names.get(segment);
    if (file) this.#enqueue(() => rm(file, { force: true }));
  }

  flush(): Promise<void> {
    return this.#writes;
  }

  #enqueue(write: () => Promise<void>): void {
    this.#writes = this.#writes.then(write).catch(() => {});
  }

  async #read(name: string): Promise<Segment | undefined> {
    const file = join(this.#folder, name);
    if (!name.endsWith('.segment')) {
      this.#enqueue(() => removeIfOlder(file, ABANDONED_WRITE_MS));
      return undefined;
    }
    const bytes = await readFile(file);
    if (!isIntact(bytes)) {
      this.#enqueue(() => rm(file, { force: true }));
      return undefined;
    }
    const segment = decodeSegment(bytes);
    this.#names.set(segment, file);
    return segment;
  }

  async #dropAbandonedIndexes(): Promise<void> {
    for (const name of await readdir(this.cacheDir)) {
      if (FOLDER_NAME.test(name)) await removeIfOlder(join(this.cacheDir, name), ABANDONED_INDEX_MS);
    }
  }
}
