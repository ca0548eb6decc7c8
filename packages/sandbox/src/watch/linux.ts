// The system calls that Node lacks. Each returns minus the error's number if it fails. Only workers load this file.
import { createRequire } from 'node:module';
import { getSystemErrorName } from 'node:util';
import { CALLS } from '../seccomp.js';

const koffi: typeof import('koffi') = createRequire(import.meta.url)('koffi');
const libc = koffi.load(null);

type Call = (...args: (number | bigint | Buffer | null)[]) => number;

/** A letter for each parameter: `n` for a number, `p` for a pointer. */
function bind(name: string, parameters: string, result = 'int'): Call {
  const types = parameters.split('').map((kind) => (kind === 'p' ? 'void *' : 'long'));
  const call = libc.func(name, result, types);
  return (...args) => {
    const value = Number(call(...args));
    return value < 0 ? -koffi.errno() : value;
  };
}

const byNumber = (name: string, parameters: string): Call =>
  bind('syscall', `n${parameters}`, 'long').bind(undefined, CALLS[name] ?? -1);

export const linux = {
  connect: bind('connect', 'npn'),
  eventfd: bind('eventfd', 'nn'),
  faccessat: bind('faccessat', 'npnn'),
  fcntl: bind('fcntl', 'nnn'),
  getsockname: bind('getsockname', 'npp'),
  getsockopt: bind('getsockopt', 'nnnpp'),
  ioctl: bind('ioctl', 'nnp'),
  ioctlWithValue: bind('ioctl', 'nnn'),
  openat2: byNumber('openat2', 'nppn'),
  pidfdGetfd: byNumber('pidfd_getfd', 'nnn'),
  pidfdOpen: byNumber('pidfd_open', 'nn'),
  pipe2: bind('pipe2', 'pn'),
  poll: bind('poll', 'pnn'),
  prctl: bind('prctl', 'nnnnn'),
  prlimit: bind('prlimit', 'nnpp'),
  readMemory: bind('process_vm_readv', 'npnpnn', 'long'),
  seccomp: byNumber('seccomp', 'nnp'),
};

export const [O_CLOEXEC, O_PATH] = [0x80000, 0x200000];

/**
 * The limit on file locks, which Linux does not enforce, holds the number of a command: every process inherits it,
 * whatever becomes of its parent, its session and its environment.
 */
export const TAG_LIMIT = 10;

export const addressOf = (bytes: Buffer): bigint => koffi.address(bytes);

/** A C struct of 64-bit fields. */
export function struct(...fields: (number | bigint)[]): Buffer {
  const bytes = Buffer.allocUnsafe(fields.length * 8);
  fields.forEach((field, index) => bytes.writeBigUInt64LE(BigInt(field), index * 8));
  return bytes;
}

export function must(result: number): number {
  if (result >= 0) return result;
  throw Object.assign(new Error(getSystemErrorName(result)), { errno: result });
}
