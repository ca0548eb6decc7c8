// Linux's own watcher. `fs.watch` hides that its queue has overflowed, does not hear of a file that was written through
// memory, and cannot be asked whether anything is pending.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { attempt } from '../errors.js';

export const IN = {
  MODIFY: 0x2,
  ATTRIB: 0x4,
  CLOSE_WRITE: 0x8,
  OPEN: 0x20,
  MOVED_FROM: 0x40,
  MOVED_TO: 0x80,
  CREATE: 0x100,
  DELETE: 0x200,
  MOVE_SELF: 0x800,
  OVERFLOW: 0x4000,
  IGNORED: 0x8000,
  DONT_FOLLOW: 0x2000000,
  MASK_ADD: 0x20000000,
  ISDIR: 0x40000000,
} as const;

const [NONBLOCK, CLOEXEC] = [0x800, 0x80000];
const HEADER_BYTES = 16;
const { EACCES, EAGAIN, ENOENT, ENOTDIR } = constants.errno;

export interface Inotify {
  /** How many watches the user may have, in all programs together. */
  readonly limit: number;
  /** One number for each inode. Undefined for what is gone or cannot be read. Throws if no more can be watched. */
  add(path: string, mask: number): number | undefined;
  remove(watch: number): void;
  /** Hands over all that has happened so far. `name` is empty for the watched thing itself. */
  drain(hear: (watch: number, mask: number, name: string) => void): void;
}

let opened: Inotify | undefined;

/** The process's one queue. Undefined where there is none. */
export const inotify = (): Inotify | undefined => (opened ??= process.platform === 'linux' ? attempt(open) : undefined);

function open(): Inotify {
  const koffi: typeof import('koffi') = createRequire(import.meta.url)('koffi');
  const libc = koffi.load(null);
  const add = libc.func('int inotify_add_watch(int, const char *, uint32_t)');
  const remove = libc.func('int inotify_rm_watch(int, int)');
  const read = libc.func('long read(int, void *, size_t)');
  const failure = (call: string): Error => new Error(`${call} failed with error ${koffi.errno()}.`);
  const limit = Number(readFileSync('/proc/sys/fs/inotify/max_user_watches', 'utf8'));
  const fd: number = libc.func('int inotify_init1(int)')(NONBLOCK | CLOEXEC);
  if (fd < 0) throw failure('inotify_init1');
  const bytes = Buffer.allocUnsafeSlow(1 << 16);
  return {
    limit,
    add(path, mask) {
      const watch: number = add(fd, path, mask | IN.DONT_FOLLOW | IN.MASK_ADD);
      if (watch >= 0) return watch;
      if ([ENOENT, ENOTDIR, EACCES].includes(koffi.errno())) return undefined;
      throw failure('inotify_add_watch');
    },
    remove: (watch) => void remove(fd, watch),
    drain(hear) {
      for (let size: number; (size = read(fd, bytes, bytes.length)) > 0; ) {
        for (let at = 0; at < size; ) {
          const [start, end] = [at + HEADER_BYTES, at + HEADER_BYTES + bytes.readUInt32LE(at + 12)];
          const name = end > start ? bytes.toString('utf8', start, bytes.indexOf(0, start)) : '';
          hear(bytes.readInt32LE(at), bytes.readUInt32LE(at + 4), name);
          at = end;
        }
      }
      if (koffi.errno() !== EAGAIN) throw failure('read');
    },
  };
}
