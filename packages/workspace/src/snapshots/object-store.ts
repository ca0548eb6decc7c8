import { createHash, type Hash, hash, randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { deflate, deflateSync, inflate, inflateSync } from 'node:zlib';
import { messageOf } from '@epiphany/protocol';
import { attempt, WorkspaceError } from '../errors.js';
import { tryLstat } from '../stamp.js';
import { syncFolder, writeWhole } from '../write-whole.js';
import { flushFiles } from './flush.js';

export const DAY_MS = 86_400_000;
export const RETENTION_DAYS = 30;
/** Up to this size, handing the work to another thread costs more than the work. */
const SMALL_BYTES = 16_384;

export const pathsIn = (folder: string): string[] =>
  (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));

const headerOf = (size: number): Buffer => Buffer.from(`blob ${size}\0`);
export const startOid = (size: number): Hash => createHash('sha1').update(headerOf(size));
export const oidOf = (bytes: Buffer): string =>
  bytes.length > SMALL_BYTES
    ? startOid(bytes.length).update(bytes).digest('hex')
    : hash('sha1', Buffer.concat([headerOf(bytes.length), bytes]));
export const isOid = (value: unknown): value is string => typeof value === 'string' && /^[0-9a-f]{40}$/.test(value);

/**
 * A bare git repository of loose blobs, written without git, so that no attribute, filter or `GIT_*` variable has a
 * say. Each file appears by one rename and an object's name is its content, so there is no lock to wait for or to
 * leave behind. An object's mtime is when it was last needed, to within two days.
 */
export class ObjectStore {
  readonly folder: string;
  /** Objects known to be present and recently marked as needed. */
  readonly #fresh = new Set<string>();
  /** How much this process has added. */
  bytesWritten = 0;
  #epoch = '';

  /** `neighbours` is a folder of other stores, in which to look for an object that this one lacks. */
  constructor(
    folder: string,
    private readonly neighbours?: string,
  ) {
    this.folder = folder;
  }

  /** While this stays the same, what was in the store still is. */
  get epoch(): string {
    return this.#epoch;
  }

  /** Call before each batch of writes: the store may be new, or deleted since the last. */
  open(): void {
    const objects = join(this.folder, 'objects');
    if (this.#epoch === epochOf(objects)) return;
    this.#writing(() => {
      for (const name of ['objects', 'refs', 'tmp'])
        mkdirSync(join(this.folder, name), { recursive: true, mode: 0o700 });
      chmodSync(this.folder, 0o700);
    });
    if (!tryLstat(join(this.folder, 'HEAD'))) this.writeFile('HEAD', 'ref: refs/heads/main\n');
    this.#fresh.clear();
    this.#epoch = epochOf(objects) ?? '';
  }

  /** Whether the object is here. If so, its retention starts anew. */
  retain(oid: string): boolean {
    if (this.#fresh.has(oid)) return true;
    const file = join(this.folder, nameOf(oid));
    const stats = tryLstat(file);
    // A power cut can leave a renamed file empty.
    if (!stats?.size) return false;
    const now = new Date();
    try {
      if (now.getTime() - stats.mtimeMs > DAY_MS) utimesSync(file, now, now);
    } catch {
      return false;
    }
    this.#fresh.add(oid);
    return true;
  }

  /** Marks the object as needed at this very moment, which decides its place among those that go first. */
  touch(oid: string): boolean {
    return (
      this.retain(oid) &&
      attempt(() => (utimesSync(join(this.folder, nameOf(oid)), new Date(), new Date()), true)) === true
    );
  }

  async put(oid: string, bytes: Buffer): Promise<void> {
    if (!this.retain(oid)) await this.#write(oid, bytes);
  }

  /** For bytes whose only other copy is about to go: reads them back. Call `flush` before it goes. */
  async putChecked(oid: string, bytes: Buffer): Promise<void> {
    if (!this.touch(oid) || !(await readFrom(this.folder, oid))) await this.#write(oid, bytes);
  }

  /** Undefined if the object is missing or damaged. */
  async read(oid: string): Promise<Buffer | undefined> {
    if (!isOid(oid)) return undefined;
    let bytes = await readFrom(this.folder, oid);
    for (const other of bytes || !this.neighbours ? [] : pathsIn(this.neighbours)) bytes ??= await readFrom(other, oid);
    return bytes;
  }

  /** Makes these objects and their names survive a power cut. */
  async flush(oids: readonly string[]): Promise<void> {
    await flushFiles([...new Set(oids)].map((oid) => `${this.folder}/${nameOf(oid)}`));
    const folders = new Set(oids.map((oid) => dirname(nameOf(oid))));
    this.#writing(() => [...folders, 'objects'].forEach((folder) => syncFolder(join(this.folder, folder))));
  }

  /** Replaces a file of the store, whole or not at all. */
  writeFile(name: string, content: string | Buffer, { durable = false } = {}): void {
    const draft = join(this.folder, 'tmp', randomUUID());
    this.#writing(() => writeWhole(join(this.folder, name), content, { draft, durable }));
  }

  async #write(oid: string, bytes: Buffer): Promise<void> {
    const pack = bytes.length > SMALL_BYTES ? promisify(deflate) : deflateSync;
    const packed = await pack(Buffer.concat([headerOf(bytes.length), bytes]), { level: 1 });
    this.writeFile(nameOf(oid), packed);
    this.bytesWritten += packed.length;
    this.#fresh.add(oid);
  }

  #writing(write: () => void): void {
    try {
      write();
    } catch (cause) {
      const message = `Snapshots cannot be saved in ${this.folder} (${messageOf(cause)}). Check its space and permissions.`;
      throw new WorkspaceError('storeFailed', message, { cause });
    }
  }
}

const nameOf = (oid: string): string => `objects/${oid.slice(0, 2)}/${oid.slice(2)}`;

async function readFrom(store: string, oid: string): Promise<Buffer | undefined> {
  const packed = attempt(() => readFileSync(`${store}/${nameOf(oid)}`));
  if (!packed) return undefined;
  const object =
    packed.length > SMALL_BYTES
      ? await promisify(inflate)(packed).catch(() => undefined)
      : attempt(() => inflateSync(packed, { chunkSize: Math.max(1024, 4 * packed.length) }));
  const bytes = object?.subarray(object.indexOf(0) + 1);
  return bytes && oidOf(bytes) === oid ? bytes : undefined;
}

/** Changes each day, and when the folder is made anew or loses a subfolder. */
function epochOf(objects: string): string | undefined {
  const stats = attempt(() => statSync(objects));
  return stats && `${stats.ino} ${stats.birthtimeMs} ${stats.ctimeMs} ${Math.floor(Date.now() / DAY_MS)}`;
}
