import type { EpiphanyThreadState } from '@epiphany/protocol';
import type { RolloutEntry, RolloutRecord } from '@epiphany/protocol/internal';
import { Mutex } from 'async-mutex';
import { apply, replay, type ThreadView } from './replay.js';
import { closedError, type News, type Rollout } from './rollout.js';
import { isRewind } from './surviving.js';

/** A record that has taken effect, whoever wrote it. */
export interface Applied {
  record: RolloutRecord;
  /** The turn that the record belongs to. */
  turn: ThreadView['openTurn'];
  stateBefore: EpiphanyThreadState | undefined;
  stateAfter: EpiphanyThreadState | undefined;
}

export const stamp = (entries: readonly RolloutEntry[]): RolloutRecord[] => {
  const timestamp = new Date().toISOString();
  return entries.map((entry) => ({ timestamp, ...entry }));
};

/**
 * A rollout and the view that its records give. The view changes only by records that were written,
 * so what is in memory is always what a restart would find.
 */
export class ThreadLog {
  onApplied: (applied: Applied) => void = () => {};
  /** Damage that nobody has been told of yet. */
  readonly damage: string[];
  readonly #mutex = new Mutex();
  #view: ThreadView;
  #closed = false;

  static async open(rollout: Rollout): Promise<ThreadLog> {
    try {
      return await rollout.locked(async (news) => new ThreadLog(rollout, news));
    } catch (error) {
      rollout.close();
      throw error;
    }
  }

  private constructor(
    readonly rollout: Rollout,
    { records, damage }: News,
  ) {
    this.#view = replay(records);
    this.damage = damage;
  }

  get view(): ThreadView {
    return this.#view;
  }

  /**
   * Catches up with other writers, lets `decide` look at the result, and appends what it returns.
   * With `durable`, the records are on disk before any listener hears of them. Resolves with the state that they leave.
   */
  transact(
    decide: (view: ThreadView) => RolloutEntry[] | Promise<RolloutEntry[]>,
    { durable = false } = {},
  ): Promise<EpiphanyThreadState | undefined> {
    return this.#mutex.runExclusive(async () => {
      if (this.#closed) throw closedError();
      const written = await this.rollout.locked(async (news) => {
        this.damage.push(...news.damage);
        for (const applied of this.#take(news.records)) this.onApplied(applied);
        const records = stamp(await decide(this.#view));
        if (records.length > 0) this.rollout.write(records);
        return this.#take(records);
      });
      if (durable) await this.rollout.sync();
      for (const applied of written) this.onApplied(applied);
      return this.#view.state;
    });
  }

  async append(...entries: RolloutEntry[]): Promise<void> {
    await this.transact(() => entries);
  }

  async catchUp(): Promise<void> {
    if (!this.#closed && this.rollout.hasNews()) await this.append();
  }

  close(): Promise<void> {
    return this.#mutex.runExclusive(() => {
      if (!this.#closed) this.rollout.close();
      this.#closed = true;
    });
  }

  #take(records: readonly RolloutRecord[]): Applied[] {
    let all: RolloutRecord[] | undefined;
    return records.map((record, index) => {
      const { state: stateBefore, openTurn } = this.#view;
      if (isRewind(record)) {
        // The past is not kept in memory, so going back means reading it again.
        all ??= this.rollout.readAll();
        this.#view = replay(all.slice(0, all.length - records.length + index + 1));
      } else {
        apply(this.#view, record);
      }
      return { record, turn: this.#view.openTurn ?? openTurn, stateBefore, stateAfter: this.#view.state };
    });
  }
}
