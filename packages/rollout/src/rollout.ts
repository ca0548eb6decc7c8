import { EpiphanyError, type RolloutRecord } from '@epiphany/protocol';
import type { ThreadView } from './replay.js';

/** What was read that this process did not write. */
export interface News {
  /** In the first news: the view of all that came before its records, if those do not start the rollout. */
  earlier?: ThreadView;
  records: RolloutRecord[];
  /** One sentence for each kind of damage that was found. */
  damage: string[];
}

/** One thread's append-only log. */
export interface Rollout {
  readonly path: string | null;
  /** How much the log has grown since it last held a whole state. */
  readonly bytesSinceWholeState: number;
  hasNews(): boolean;
  /** Runs `body` while no other process can append, after reading what they did append. */
  locked<T>(body: (news: News) => Promise<T>): Promise<T>;
  /** Appends all of the records or none. Only inside `locked`. */
  write(records: readonly RolloutRecord[]): void;
  /** Resolves when all that was written would survive a power cut. */
  sync(): Promise<void>;
  /** May save this view, which is of all that has been read or written, for whoever opens the rollout next. */
  checkpoint?(view: ThreadView, options?: { isLast: boolean }): void;
  /** Every record that has been read or written. */
  readAll(): RolloutRecord[];
  close(): void;
}

export const closedError = (): EpiphanyError =>
  new EpiphanyError('threadNotLoaded', 'The thread has been closed. Resume it first.');

/** The log of an ephemeral thread. */
export class MemoryRollout implements Rollout {
  readonly path = null;
  readonly bytesSinceWholeState = 0;
  readonly #records: RolloutRecord[];
  #unread: RolloutRecord[];

  constructor(records: readonly RolloutRecord[]) {
    this.#records = [...records];
    this.#unread = [...records];
  }

  hasNews(): boolean {
    return this.#unread.length > 0;
  }

  locked<T>(body: (news: News) => Promise<T>): Promise<T> {
    const records = this.#unread;
    this.#unread = [];
    return body({ records, damage: [] });
  }

  write(records: readonly RolloutRecord[]): void {
    this.#records.push(...records);
  }

  async sync(): Promise<void> {}

  readAll(): RolloutRecord[] {
    return [...this.#records];
  }

  close(): void {}
}
