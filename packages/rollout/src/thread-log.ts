import type { EpiphanyThreadState, RolloutEntry, RolloutRecord, ToolCall } from '@epiphany/protocol';
import { Mutex } from 'async-mutex';
import { apply, replay, type ThreadView } from './replay.js';
import { closedError, type News, type Rollout } from './rollout.js';
import { isRewind } from './surviving.js';

/** A record that has taken effect, whoever wrote it. */
export interface Applied {
  record: RolloutRecord;
  /** The turn that the record belongs to. */
  turn: ThreadView['openTurn'];
  /** The call that the record is the output of. */
  call: ToolCall | undefined;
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
  /** May add to what is about to be written. */
  onWriting: (entries: RolloutEntry[]) => RolloutEntry[] = (entries) => entries;
  /** Damage that nobody has been told of yet. */
  readonly damage: string[];
  readonly #mutex = new Mutex();
  #view: ThreadView;
  #closed = false;
  /** A state's size is measured only when the answer could depend on it: a large one takes as long as a whole turn. */
  #measured: { revision: number; bytes: number } | undefined;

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
    { earlier, records, damage }: News,
  ) {
    this.#view = earlier ?? replay(records);
    if (earlier) this.#take(records);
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
        const records = stamp(this.onWriting(await decide(this.#view)));
        if (records.length > 0) this.rollout.write(records);
        return this.#take(records);
      });
      if (durable) await this.rollout.sync();
      for (const applied of written) this.onApplied(applied);
      if (durable) this.rollout.checkpoint?.(this.#view);
      return this.#view.state;
    });
  }

  async append(...entries: RolloutEntry[]): Promise<void> {
    await this.transact(() => entries);
  }

  /** The record that ends a user turn: the whole state once the log has outgrown that `share` of it, and else only the revision. */
  stateEntry(state: EpiphanyThreadState, share = 1): RolloutEntry {
    const { revision } = state;
    const grown = this.rollout.bytesSinceWholeState / share;
    if (this.#measured?.revision !== revision || grown > this.#measured.bytes)
      this.#measured = { revision, bytes: Buffer.byteLength(JSON.stringify(state)) };
    return { type: 'epiphany_state', payload: grown > this.#measured.bytes ? { revision, state } : { revision } };
  }

  async catchUp(): Promise<void> {
    if (!this.#closed && this.rollout.hasNews()) await this.append();
  }

  close(): Promise<void> {
    return this.#mutex.runExclusive(() => {
      if (this.#closed) return;
      this.#closed = true;
      this.rollout.checkpoint?.(this.#view, { isLast: true });
      this.rollout.close();
    });
  }

  #take(records: readonly RolloutRecord[]): Applied[] {
    let all: RolloutRecord[] | undefined;
    return records.map((record, index) => {
      const { state: stateBefore, openTurn } = this.#view;
      const isOutput = record.type === 'history' && record.payload.type === 'tool_output';
      const call =
        isOutput && 'call_id' in record.payload
          ? this.#view.conversation.openCalls.get(record.payload.call_id)
          : undefined;
      if (isRewind(record)) {
        // The past is not kept in memory, so going back means reading it again.
        all ??= this.rollout.readAll();
        this.#view = replay(all.slice(0, all.length - records.length + index + 1));
      } else {
        apply(this.#view, record);
      }
      return { record, turn: this.#view.openTurn ?? openTurn, call, stateBefore, stateAfter: this.#view.state };
    });
  }
}
