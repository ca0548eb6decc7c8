// Answers the calls that the spawner's filter stops. It has a thread to itself, so commands never wait for the server.

import { constants } from 'node:os';
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { attempt } from '@epiphany/workspace';
import { CALLS } from '../seccomp.js';
import { bytesOf, Caller, type Place } from './caller.js';
import { FILE_CALLS } from './file-calls.js';
import { linux, struct } from './linux.js';
import type { Listening, Write } from './messages.js';
import { OwnSockets } from './own-sockets.js';
import { RepositoryGuard } from './repository-guard.js';
import { Sealer } from './sealer.js';

const [RECEIVE, SEND, ID_VALID, SET_FLAGS] = [0xc0502100, 0xc0182101, 0x80082102, 0x40082104];
const [CONTINUE, SAME_CORE_WAKE_UP, POLLIN, POLLNVAL] = [1, 1, 1, 0x20];
const [RETRY_MS, IDLE_MS] = [2, 5000];
const { EPERM } = constants.errno;
const NAMES = new Map(Object.entries(CALLS).map(([name, number]) => [number, name]));

const errorOf = (error: unknown): number =>
  error instanceof Error && 'errno' in error && typeof error.errno === 'number' ? error.errno : -EPERM;

const pathOf = (place: Place | undefined): string | undefined => place?.hostPath && bytesOf(place.hostPath).toString();

export class Supervisor {
  readonly #guard = new RepositoryGuard();
  readonly #sockets = new OwnSockets();
  readonly #sealer = new Sealer((write) => this.#report(write));
  /** Connections under way. Each says whether it is done. */
  #waiting: (() => boolean)[] = [];

  constructor(
    private readonly fds: Listening,
    private readonly port: MessagePort,
    private readonly isConfined: boolean,
  ) {}

  /** Returns when the alarm rings or the listener is closed. */
  run(): void {
    const { listener, alarm } = this.fds;
    linux.ioctlWithValue(listener, SET_FLAGS, SAME_CORE_WAKE_UP);
    const polled = struct(listener + POLLIN * 2 ** 32, alarm + POLLIN * 2 ** 32);
    const notification = Buffer.alloc(80);
    for (;;) {
      const waitMs = Math.min(this.#sealer.waitMs, this.#waiting.length > 0 ? RETRY_MS : IDLE_MS);
      const isReady = linux.poll(polled, 2, waitMs) > 0;
      const events = isReady ? polled.readUInt16LE(6) : 0;
      if (isReady && (events & POLLNVAL || polled.readUInt16LE(14))) return;
      for (let update; (update = receiveMessageOnPort(this.port)); ) this.#guard.update(update.message);
      if (events & POLLIN && linux.ioctl(listener, RECEIVE, notification.fill(0)) === 0) this.#handle(notification);
      this.#waiting = this.#waiting.filter((isDone) => !isDone());
      this.#sealer.sealOne();
    }
  }

  #handle(notification: Buffer): void {
    const id = notification.readBigUInt64LE(0);
    const caller = new Caller(notification.readUInt32LE(8), notification.subarray(32), this.isConfined);
    const name = NAMES.get(notification.readInt32LE(16)) ?? '';
    if (name === 'connect') return this.#connect(id, caller);
    let isAnswered = false;
    const answer = (result?: number): void => {
      if (!isAnswered) this.#answer(id, result);
      isAnswered = true;
    };
    try {
      if (name === 'bind') this.#sockets.bind(caller, answer);
      else answer(this.#fileCall(name, caller));
    } catch (error) {
      // A bad address fails the call too, and a thread that is gone writes nothing. Otherwise we have missed a write.
      if (name !== 'bind' && errorOf(error) === -EPERM) attempt(() => this.#report([caller.tag]));
    } finally {
      answer();
      caller.close();
    }
  }

  #fileCall(name: string, caller: Caller): number | undefined {
    const { touches = [], writes = [], renames = [] } = FILE_CALLS[name]?.(caller) ?? {};
    const refusal = this.isConfined && touches.map((named) => this.#guard.refusal(named)).find(Boolean);
    if (refusal) return -refusal;
    for (const place of writes) {
      const path = pathOf(place);
      if (!path) continue;
      const { tag, thread } = caller;
      const renamedTo = pathOf(renames.find(([from]) => from === place)?.[1]);
      const linked = place.entry?.isFile() && place.entry.nlink > 1 ? place.entry.ino : undefined;
      this.#report(renamedTo || linked ? [tag, path, { renamedTo, linked }] : [tag, path]);
      this.#sealer.add({ tag, path, thread });
    }
    return undefined;
  }

  #connect(id: bigint, caller: Caller): void {
    let connect: (() => number | undefined) | undefined;
    const isDone = (): boolean => {
      try {
        connect ??= this.#sockets.connect(caller);
        // If the caller was killed, its number may be another's by now.
        const result = linux.ioctl(this.fds.listener, ID_VALID, struct(id)) === 0 ? connect() : -EPERM;
        if (result === undefined) return false;
        caller.close();
        this.#answer(id, result);
      } catch (error) {
        caller.close();
        this.#answer(id, errorOf(error));
      }
      return true;
    };
    if (!isDone()) this.#waiting.push(isDone);
  }

  #report(write: Write): void {
    this.port.postMessage(write);
  }

  /** Without a result, the caller goes on to make the call itself. */
  #answer(id: bigint, result: number | undefined): void {
    const response = struct(id, 0, 0);
    response.writeInt32LE(result ?? 0, 16);
    response.writeUInt32LE(result === undefined ? CONTINUE : 0, 20);
    while (linux.ioctl(this.fds.listener, SEND, response) === -constants.errno.EINTR);
  }
}
