import { closeSync, fstatSync, lstatSync, openSync, readFileSync, readlinkSync, type Stats, statSync } from 'node:fs';
import { attempt } from '@epiphany/workspace';
import { addressOf, linux, must, O_CLOEXEC, O_PATH, struct, TAG_LIMIT } from './linux.js';

export const AT_FDCWD = -100;
const RESOLVE_IN_ROOT = 0x10;
const PAGE = 4096;
const MAX_LINKS = 40;
const OWN_DESCRIPTOR = /^\/(?:dev|proc\/self|proc\/thread-self)\/(fd\/\d+)(\/.*)?$/s;

/** Paths are held as Latin-1 here, a character for each byte, since a file's name need not be UTF-8. */
export const bytesOf = (path: string): Buffer => Buffer.from(path, 'latin1');

/** A name in a folder, as the caller sees it. */
export interface Place {
  /** Open until the call has been answered. */
  folder: number;
  folderStats: Stats;
  name: string;
  /** What is there now. */
  entry: Stats | undefined;
  /** Absent if the folder is the sandbox's own, such as its /tmp. */
  hostPath: string | undefined;
}

export const identityOf = ({ dev, ino, birthtimeMs }: Stats): string => `${dev}:${ino}:${birthtimeMs}`;

export const entryIn = ({ folder, name }: Pick<Place, 'folder' | 'name'>): Stats | undefined =>
  attempt(() => lstatSync(bytesOf(`/proc/self/fd/${folder}/${name}`), { throwIfNoEntry: false }));

const memory = Buffer.alloc(PAGE);
const memoryVector = struct(addressOf(memory), PAGE);
const limits = Buffer.alloc(16);
const IN_ROOT = struct(O_PATH | O_CLOEXEC, 0, RESOLVE_IN_ROOT);

/** A thread that is stopped in a system call. */
export class Caller {
  readonly #opened: number[] = [];
  #root: number | undefined;

  constructor(
    readonly thread: number,
    private readonly args: Buffer,
    readonly isConfined: boolean,
  ) {}

  int(index: number): number {
    return this.args.readInt32LE(index * 8);
  }

  get tag(): number {
    must(linux.prlimit(this.thread, TAG_LIMIT, null, limits));
    return Number(limits.readBigUInt64LE(8));
  }

  /** A copy of what an argument points to. */
  bytes(index: number, length: number): Buffer {
    return Buffer.from(this.#read(this.args.readBigUInt64LE(index * 8), length));
  }

  text(index: number): string {
    const address = this.args.readBigUInt64LE(index * 8);
    // The page after its end may not be mapped.
    const toPageEnd = PAGE - Number(address % BigInt(PAGE));
    const first = this.#read(address, toPageEnd);
    const bytes = first.includes(0) ? first : this.#read(address, PAGE);
    return bytes.toString('latin1', 0, bytes.indexOf(0));
  }

  /** Our own descriptor for one of the caller's. */
  borrow(fd: number): number {
    const group = /^Tgid:\s*(\d+)/m.exec(readFileSync(`/proc/${this.thread}/status`, 'latin1'))?.[1];
    return this.#keep(linux.pidfdGetfd(this.#keep(linux.pidfdOpen(Number(group), 0)), fd, 0));
  }

  link(name: string): string {
    return readlinkSync(`/proc/${this.thread}/${name}`, 'latin1');
  }

  /** Opens a path without reading it, following links as they lead for the caller. */
  open(from: number, path: string): number {
    this.#root ??= this.#keep(openSync(`/proc/${this.thread}/root`, O_PATH));
    return this.#keep(linux.openat2(this.#root, bytesOf(`${this.#absolute(from, path)}\0`), IN_ROOT, IN_ROOT.length));
  }

  /** Undefined if the folder cannot be found. */
  place(from: number, path: string, follow: boolean, links = 0): Place | undefined {
    const [, parent, name] = /^(.*\/)([^/]+)\/*$/s.exec(attempt(() => this.#absolute(from, path)) ?? '') ?? [];
    const folder = parent === undefined ? undefined : attempt(() => this.open(from, parent));
    if (folder === undefined || name === undefined) return undefined;
    const entry = entryIn({ folder, name });
    const real = readlinkSync(`/proc/self/fd/${folder}`, 'latin1');
    if (follow && entry?.isSymbolicLink()) {
      const target = readlinkSync(bytesOf(`/proc/self/fd/${folder}/${name}`), 'latin1');
      if (links > MAX_LINKS) return undefined;
      return this.place(from, target.startsWith('/') ? target : `${real}/${target}`, true, links + 1);
    }
    const folderStats = fstatSync(folder);
    const onHost = attempt(() => statSync(bytesOf(real), { throwIfNoEntry: false }));
    const isShared = onHost?.ino === folderStats.ino && onHost.dev === folderStats.dev && !/^\/proc(\/|$)/.test(real);
    return { folder, folderStats, name, entry, hostPath: isShared ? `${real === '/' ? '' : real}/${name}` : undefined };
  }

  close(): void {
    for (const fd of this.#opened.splice(0)) closeSync(fd);
  }

  #absolute(from: number, path: string): string {
    const [, descriptor, rest = ''] = OWN_DESCRIPTOR.exec(path) ?? [];
    if (descriptor) return this.link(descriptor) + rest;
    return path.startsWith('/') ? path : `${this.link(from === AT_FDCWD ? 'cwd' : `fd/${from}`)}/${path}`;
  }

  #read(address: bigint, length: number): Buffer {
    return memory.subarray(0, must(linux.readMemory(this.thread, memoryVector, 1, struct(address, length), 1, 0)));
  }

  #keep(fd: number): number {
    this.#opened.push(must(fd));
    return fd;
  }
}
