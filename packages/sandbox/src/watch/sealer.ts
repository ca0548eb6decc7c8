// A write is heard of as the file is opened. What the file holds once it is closed again tells it from a later save.
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { attempt } from '@epiphany/workspace';
import { fingerprintOf } from './fingerprint.js';
import { linux } from './linux.js';
import type { Write } from './messages.js';

const DELAY_MS = 50;
const [F_SETSIG, F_SETLEASE, F_RDLCK, F_UNLCK] = [10, 1024, 0, 2];

interface Pending {
  tag: number;
  path: string;
  thread: number;
  due: number;
  /** The thread's time in user mode, when it was last found running. */
  ticks?: string | undefined;
}

/** Whether a thread that was let go has surely made its call: it is gone, asleep, or has run its own code since. */
function hasGoneOn(pending: Pending): boolean {
  const stat = attempt(() => readFileSync(`/proc/${pending.thread}/stat`, 'latin1'));
  if (!stat) return true;
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, ticks, earlier] = [fields[0], fields[11], pending.ticks];
  pending.ticks = ticks;
  return state === 'S' || state === 'Z' || (earlier !== undefined && earlier !== ticks);
}

/** Linux grants a lease only on a file that nobody has open or mapped for writing. Returns minus the error, if any. */
function tryLease(fd: number): number {
  // Whoever opens the file meanwhile has us signalled, and the usual signal would end the process.
  const result = linux.fcntl(fd, F_SETSIG, constants.signals.SIGURG) || linux.fcntl(fd, F_SETLEASE, F_RDLCK);
  if (result === 0) linux.fcntl(fd, F_SETLEASE, F_UNLCK);
  return result;
}

/** It runs in the supervisor's thread, so no command can open a file while that is being sealed. */
export class Sealer {
  /** The earliest first. */
  readonly #pending = new Map<string, Pending>();
  /** Kept between calls: a new iterator would first pass over all that has been deleted. */
  #queue = this.#pending.entries();
  #next: [string, Pending] | undefined;

  constructor(private readonly report: (write: Write) => void) {}

  get waitMs(): number {
    this.#next ??= this.#take();
    return this.#next ? Math.max(0, Math.ceil(this.#next[1].due - performance.now())) : Number.POSITIVE_INFINITY;
  }

  add(write: Omit<Pending, 'due'>): void {
    const key = `${write.tag} ${write.path}`;
    this.#pending.delete(key);
    this.#pending.set(key, { ...write, due: performance.now() + DELAY_MS });
  }

  /** One file at a time, so that no command waits long for an answer. */
  sealOne(): void {
    if (this.waitMs > 0 || !this.#next) return;
    const [key, pending] = this.#next;
    this.#next = undefined;
    if (this.#pending.get(key) !== pending) return;
    this.#pending.delete(key);
    if (!hasGoneOn(pending)) return this.add(pending);
    let lease = 0;
    const seal = fingerprintOf(pending.path, (fd) => (lease = tryLease(fd)) === 0);
    if (seal) this.report([pending.tag, pending.path, { seal }]);
    else if (lease === -constants.errno.EAGAIN) this.add(pending);
  }

  #take(): [string, Pending] | undefined {
    const { value } = this.#queue.next();
    if (!value) this.#queue = this.#pending.entries();
    return value;
  }
}
