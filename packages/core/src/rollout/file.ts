import { appendFileSync, closeSync, constants, fdatasync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import type { RolloutRecord } from '@epiphany/protocol/internal';
import { storageError, storing, syncFolder } from '../store/files.js';
import { PRIVATE_FILE } from '../store/home.js';
import { lockWithin, tryLock, unlock } from '../store/locks.js';
import { checkFormat, formatLines, holdsWholeState, parseLine, parseLines } from './lines.js';
import type { News, Rollout } from './rollout.js';

const LOCK_TIMEOUT_MS = 30_000;

/** A rollout on disk, which several processes may append to. */
export class RolloutFile implements Rollout {
  readonly #fd: number;
  /** Everything before this offset has been read or written by this process. */
  #offset = 0;
  #wholeStateEnd = 0;
  #nameIsDurable = false;

  constructor(readonly path: string) {
    this.#fd = storing(path, () => openSync(path, constants.O_RDWR | constants.O_APPEND));
  }

  get bytesSinceWholeState(): number {
    return this.#offset - this.#wholeStateEnd;
  }

  hasNews(): boolean {
    return fstatSync(this.#fd).size > this.#offset;
  }

  async locked<T>(body: (news: News) => Promise<T>): Promise<T> {
    if (!tryLock(this.#fd) && !(await lockWithin(this.#fd, LOCK_TIMEOUT_MS))) {
      throw new EpiphanyError('threadHeld', `Another process keeps ${this.path} locked. Is it suspended?`);
    }
    try {
      return await body(this.#readNews());
    } finally {
      unlock(this.#fd);
    }
  }

  write(records: readonly RolloutRecord[]): void {
    const bytes = Buffer.from(formatLines(records));
    try {
      appendFileSync(this.#fd, bytes);
    } catch (error) {
      // A full disk may have taken a part, which nobody was promised.
      storing(this.path, () => ftruncateSync(this.#fd, this.#offset));
      throw storageError(this.path, error);
    }
    this.#offset += bytes.length;
    if (records.some(holdsWholeState)) this.#wholeStateEnd = this.#offset;
  }

  async sync(): Promise<void> {
    await new Promise<void>((resolve, reject) =>
      fdatasync(this.#fd, (error) => (error ? reject(storageError(this.path, error)) : resolve())),
    );
    if (this.#nameIsDurable) return;
    storing(this.path, () => syncFolder(dirname(this.path)));
    this.#nameIsDurable = true;
  }

  readAll(): RolloutRecord[] {
    return parseLines(this.#read(0, this.#offset)).records;
  }

  close(): void {
    closeSync(this.#fd);
  }

  #read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.#fd, bytes, 0, bytes.length, start));
  }

  #readNews(): News {
    const start = this.#offset;
    const { size } = fstatSync(this.#fd);
    if (size === start && start > 0) return { records: [], damage: [] };
    if (size < start) {
      throw new EpiphanyError('storageFailed', `${this.path} was cut short while in use. Resume the thread again.`);
    }
    const bytes = this.#read(start, size);
    const { records, damagedAt, end, wholeStateEnd } = parseLines(bytes);
    if (start === 0) checkFormat(this.path, records[0]);
    const damage =
      damagedAt.length > 0
        ? [
            describeDamage(
              this.path,
              damagedAt.map((at) => start + at),
            ),
          ]
        : [];

    // Nobody is writing, so an unfinished line was left by a crash. The next record must not be glued to it.
    const tail = bytes.subarray(end);
    const last = tail.length > 0 ? parseLine(tail.toString()) : undefined;
    if (last === 'damaged') damage.push(this.#setAside(tail, start + end));
    else if (last) storing(this.path, () => appendFileSync(this.#fd, '\n'));
    if (typeof last === 'object') records.push(last);

    this.#offset = fstatSync(this.#fd).size;
    if (wholeStateEnd !== undefined) this.#wholeStateEnd = start + wholeStateEnd;
    return { records, damage };
  }

  #setAside(tail: Buffer, at: number): string {
    const aside = `${this.path}.torn`;
    storing(aside, () => {
      appendFileSync(aside, Buffer.concat([tail, Buffer.from('\n')]), { mode: PRIVATE_FILE, flush: true });
      ftruncateSync(this.#fd, at);
    });
    return `The thread's rollout ended in an unfinished line of ${tail.length} bytes, which is now in ${aside}.`;
  }
}

function describeDamage(path: string, offsets: number[]): string {
  const lines = offsets.length === 1 ? 'One line' : `${offsets.length} lines`;
  return `${lines} of ${path} cannot be read, from byte ${offsets[0]}. The thread goes on without what was there.`;
}
