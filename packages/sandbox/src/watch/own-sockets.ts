// A caller could change an address, or swap a descriptor, after we had looked at it. So it is never left to connect:
// we connect its socket for it, to our own copy of the address or to the very file that we checked.
import { constants as files, fstatSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { AF_UNIX, AF_NETLINK } from '../seccomp.js';
import { AT_FDCWD, bytesOf, type Caller, entryIn, identityOf } from './caller.js';
import { linux, must } from './linux.js';

const { EAGAIN, EALREADY, ECONNREFUSED, EINPROGRESS, EINVAL, EPERM } = constants.errno;

const [SOL_SOCKET, SO_TYPE, SO_DOMAIN, F_GETFL, F_SETFL] = [1, 3, 39, 3, 4];
const MAX_ADDRESS_BYTES = 128;
const MAX_REMEMBERED = 100_000;
const MAX_BIND_MS = 1000;
/** Files are stamped by a coarse clock. */
const CLOCK_SLACK_MS = 50;

const pause = new Int32Array(new SharedArrayBuffer(4));

function optionOf(socket: number, option: number): number {
  const value = Buffer.alloc(4);
  must(linux.getsockopt(socket, SOL_SOCKET, option, value, Buffer.from([4, 0, 0, 0])));
  return value.readInt32LE();
}

function addressIn(caller: Caller): Buffer {
  const length = caller.int(2);
  if (length < 2 || length > MAX_ADDRESS_BYTES) must(-EINVAL);
  return caller.bytes(1, length);
}

/** Empty for an abstract address, which names no file. */
const pathIn = (address: Buffer): string => address.toString('latin1', 2).split('\0')[0] ?? '';

function nameOf(socket: number): string {
  const [address, length] = [Buffer.alloc(MAX_ADDRESS_BYTES), Buffer.from([MAX_ADDRESS_BYTES, 0, 0, 0])];
  must(linux.getsockname(socket, address, length));
  return address.toString('latin1', 2, length.readInt32LE());
}

/** Lets commands reach the Unix sockets that were made in their network namespace by confined commands, and no other. */
export class OwnSockets {
  /** By namespace, and file or abstract name: the socket's inode. */
  readonly #bound = new Map<string, number>();

  /** The caller must bind for itself, for its socket to have the name that it gave. We wait to see what that makes. */
  bind(caller: Caller, proceed: () => void): void {
    const socket = caller.borrow(caller.int(0));
    if (optionOf(socket, SO_DOMAIN) !== AF_UNIX || nameOf(socket)) return;
    const [network, address, began] = [caller.link('ns/net'), addressIn(caller), Date.now()];
    const path = pathIn(address);
    const place = path ? caller.place(AT_FDCWD, path, false) : undefined;
    if (path && (!place || place.entry || linux.faccessat(place.folder, bytesOf('.\0'), files.W_OK, 0) < 0)) return;
    if (!path && this.#isLive(caller, network, socket, address)) return;

    proceed();
    while (!nameOf(socket) && Date.now() - began < MAX_BIND_MS) Atomics.wait(pause, 0, 0, 0.1);
    const [name, file] = [nameOf(socket), place && entryIn(place)];
    const isNew = file?.isSocket() && (file.birthtimeMs || file.mtimeMs) >= began - CLOCK_SLACK_MS;
    const { ino } = fstatSync(socket);
    if (name.startsWith('\0')) this.#bound.set(`${network} ${optionOf(socket, SO_TYPE)} ${name}`, ino);
    else if (name && file && isNew) this.#bound.set(`${network} ${identityOf(file)}`, ino);
    if (this.#bound.size > MAX_REMEMBERED) this.#bound.delete(this.#bound.keys().next().value ?? '');
  }

  /** Returns an attempt that never blocks. It gives the call's result, or undefined if the caller has to wait on. */
  connect(caller: Caller): () => number | undefined {
    const socket = caller.borrow(caller.int(0));
    const address = this.#destination(caller, socket, addressIn(caller));
    return () => {
      const flags = must(linux.fcntl(socket, F_GETFL, 0));
      linux.fcntl(socket, F_SETFL, flags | files.O_NONBLOCK);
      const result = linux.connect(socket, address, address.length);
      linux.fcntl(socket, F_SETFL, flags);
      return !(flags & files.O_NONBLOCK) && [EINPROGRESS, EALREADY, EAGAIN].includes(-result) ? undefined : result;
    };
  }

  #destination(caller: Caller, socket: number, address: Buffer): Buffer {
    const domain = optionOf(socket, SO_DOMAIN);
    // Any address but the kernel's takes a privilege, which we may have and must not lend.
    if (domain === AF_NETLINK && address.subarray(4).some(Boolean)) must(-EPERM);
    if (domain !== AF_UNIX) return address;
    const [network, path] = [caller.link('ns/net'), pathIn(address)];
    if (!path) {
      if (!this.#isLive(caller, network, socket, address)) must(-ECONNREFUSED);
      return address;
    }
    const file = caller.open(AT_FDCWD, path);
    const stats = fstatSync(file);
    // Servers take a refusal to mean that a socket was left by an earlier run, and may be replaced.
    if (!this.#bound.has(`${network} ${identityOf(stats)}`)) must(-ECONNREFUSED);
    return Buffer.concat([address.subarray(0, 2), bytesOf(`/proc/self/fd/${file}\0`)]);
  }

  /** Once our socket is closed, a stranger may take its abstract name. */
  #isLive(caller: Caller, network: string, socket: number, address: Buffer): boolean {
    const inode = this.#bound.get(`${network} ${optionOf(socket, SO_TYPE)} ${address.toString('latin1', 2)}`);
    if (inode === undefined) return false;
    return new RegExp(`^(\\S+ +){6}${inode} @`, 'm').test(readFileSync(`/proc/${caller.thread}/net/unix`, 'latin1'));
  }
}
