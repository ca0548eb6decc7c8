import { hash } from 'node:crypto';
import { appendFileSync, closeSync, constants, fdatasync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { EpiphanyError, type RolloutRecord } from '@epiphany/protocol';
import { syncFolder } from '@epiphany/workspace';
import { loadCheckpoint, saveCheckpoint } from './checkpoint.js';
import { checkFormat, formatLines, holdsWholeState, parseLine, parseLines } from './lines.js';
import type { ThreadView } from './replay.js';
import { closedError, type News, type Rollout } from './rollout.js';
import { findShortcut } from './shortcut.js';
import { storageError, storing } from './store/files.js';
import { PRIVATE_FILE } from './store/home.js';
import { lockWithin, tryLock, unlock } from './store/locks.js';
import { isRewind } from './surviving.js';

const LOCK_TIMEOUT_MS = 30_000;
/** A checkpoint is saved when the rollout has grown by this much, and by the size of the last. */
const CHECKPOINT_AFTER_BYTES = 128 * 1024;
/** And on closing, by this much. */
const LAST_CHECKPOINT_AFTER_BYTES = 16 * 1024;
const FINGERPRINT_BYTES = 16 * 1024;

export interface RolloutFileOptions {
  /** Starts at the last whole state. The replay then has the right state, but not the history or the settings. */
  stateOnly?: boolean;
  /** Where to keep a checkpoint, and to start from one. */
  checkpointPath?: string;
  lockTimeoutMs?: number;
}

/** A rollout on disk, which several processes may append to. */
export class RolloutFile implements Rollout {
  #opened: number | undefined;
  /** Everything before this offset has been read or written by this process. */
  #offset = 0;
  #wholeStateEnd = 0;
  #nameIsDurable = false;
  /** Never, in a damaged rollout, so that each who opens it is told. */
  #checkpointDueAt = CHECKPOINT_AFTER_BYTES;
  #checkpointEnd: number | undefined;

  constructor(
    readonly path: string,
    private readonly options: RolloutFileOptions = {},
  ) {
    this.#opened = storing(path, () => openSync(path, constants.O_RDWR | constants.O_APPEND));
  }

  /** Once closed, the number may be another file's. */
  get #fd(): number {
    if (this.#opened === undefined) throw closedError();
    return this.#opened;
  }

  get bytesSinceWholeState(): number {
    return this.#offset - this.#wholeStateEnd;
  }

  hasNews(): boolean {
    return fstatSync(this.#fd).size > this.#offset;
  }

  async locked<T>(body: (news: News) => Promise<T>): Promise<T> {
    if (!tryLock(this.#fd) && !(await lockWithin(this.#fd, this.options.lockTimeoutMs ?? LOCK_TIMEOUT_MS))) {
      throw new EpiphanyError('threadHeld', `Another process keeps ${this.path} locked. Is it suspended?`);
    }
    try {
      return await body(this.#offset === 0 ? this.#readFirst() : this.#readNews());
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

  checkpoint(view: ThreadView, { isLast } = { isLast: false }): void {
    const [{ checkpointPath, stateOnly }, end] = [this.options, this.#offset];
    const isBehind = end - (this.#checkpointEnd ?? end) >= LAST_CHECKPOINT_AFTER_BYTES;
    const isDue = end >= this.#checkpointDueAt || (isLast && isBehind && Number.isFinite(this.#checkpointDueAt));
    // Nothing may be left of a thread that another process has deleted.
    if (!checkpointPath || stateOnly || !isDue || fstatSync(this.#fd).nlink === 0) return;
    this.#checkpointEnd = end;
    const checkpoint = { view, end, wholeStateEnd: this.#wholeStateEnd, fingerprint: this.#fingerprint(end) };
    this.#checkpointDueAt = end + Math.max(CHECKPOINT_AFTER_BYTES, saveCheckpoint(checkpointPath, checkpoint));
  }

  readAll(): RolloutRecord[] {
    return parseLines(this.#read(0, this.#offset)).records;
  }

  close(): void {
    closeSync(this.#fd);
    this.#opened = undefined;
  }

  #read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.#fd, bytes, 0, bytes.length, start));
  }

  /** An editor that takes out or changes lines makes a new file, or moves what lies before `end`. */
  #fingerprint(end: number): string {
    const { ino, birthtimeMs } = fstatSync(this.#fd);
    return `${ino} ${birthtimeMs} ${hash('sha256', this.#read(Math.max(0, end - FINGERPRINT_BYTES), end))}`;
  }

  #readFirst(): News {
    const { stateOnly, checkpointPath } = this.options;
    if (stateOnly) return this.#readFromWholeState();
    const saved = checkpointPath ? loadCheckpoint(checkpointPath) : undefined;
    if (!saved || saved.fingerprint !== this.#fingerprint(saved.end)) return this.#readNews();
    this.#offset = saved.end;
    this.#checkpointEnd = saved.end;
    this.#wholeStateEnd = saved.wholeStateEnd;
    this.#checkpointDueAt = saved.end + Math.max(CHECKPOINT_AFTER_BYTES, saved.bytes);
    const { records, damage } = this.#readNews();
    if (!records.some(isRewind)) return { earlier: saved.view, records, damage };
    // A rollback may reach back past the checkpoint, so the next must come after it.
    if (damage.length === 0) this.#checkpointDueAt = 0;
    return { records: this.readAll(), damage };
  }

  #readFromWholeState(): News {
    const shortcut = findShortcut((start, end) => this.#read(start, end), fstatSync(this.#fd).size);
    if (!shortcut) return this.#readNews();
    checkFormat(this.path, shortcut.records[0]);
    this.#offset = shortcut.end;
    this.#wholeStateEnd = shortcut.end;
    const { records, damage } = this.#readNews();
    const all = [...shortcut.records, ...records];
    // A rollback may reach back past the whole state.
    return { records: records.some(isRewind) ? this.readAll() : all, damage };
  }

  #readNews(): News {
    const start = this.#offset;
    const { size, nlink } = fstatSync(this.#fd);
    if (size < start || nlink === 0) {
      const message = `${this.path} was ${nlink === 0 ? 'deleted or replaced' : 'cut short'} while in use. Close the thread and resume it, or fork it.`;
      throw new EpiphanyError('storageFailed', message);
    }
    if (size === start && start > 0) return { records: [], damage: [] };
    const bytes = this.#read(start, size);
    const { records, damagedAt, end, wholeStateEnd } = parseLines(bytes);
    if (start === 0) checkFormat(this.path, records[0]);
    const offsets = damagedAt.map((at) => start + at);
    const damage = offsets.length > 0 ? [describeDamage(this.path, offsets)] : [];
    if (offsets.length > 0) this.#checkpointDueAt = Number.POSITIVE_INFINITY;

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
