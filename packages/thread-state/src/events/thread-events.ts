import type { ThreadEvent, ThreadItem, TokenUsage } from '@epiphany/protocol';
import { type Applied, ending, isRewind, itemOf, startedTurn, type ThreadView } from '@epiphany/rollout';
import type { Masks } from '@epiphany/sandbox';
import { planOf } from '../tools/update-plan.js';
import { TurnDiff } from './turn-diff.js';

/**
 * A thread's events. All that is stored is announced from its record, so listeners hear the same
 * whichever process runs the turn, and never hear of something that a restart would not find.
 */
export class ThreadEvents {
  readonly listeners = new Set<(event: ThreadEvent) => void>();
  /** Items that have started and not completed, as they stand. */
  readonly openItems = new Map<string, ThreadItem>();

  /** Reasoning completes when the answer starts, which is before the response is stored. */
  readonly #completed = new Set<string>();
  /** A turn whose end could not be written has been reported as failed, and is closed in the rollout later. */
  #lastEnded: string | undefined;

  #diff = new TurnDiff();

  constructor(
    private readonly thread: {
      readonly view: ThreadView;
      readonly usage: TokenUsage;
      readonly cwd: string;
      readonly masks: Masks;
    },
  ) {}

  emit(event: ThreadEvent): void {
    if (event.type === 'itemStarted') {
      this.openItems.set(event.item.id, event.item);
    } else if (event.type === 'itemCompleted') {
      this.openItems.delete(event.item.id);
      this.#completed.add(event.item.id);
    } else if (event.type === 'error') {
      // What the failed response had begun to say is void.
      for (const { id, type } of this.openItems.values())
        if (type === 'agentMessage' || type === 'reasoning') this.openItems.delete(id);
    } else if (event.type === 'turnCompleted') {
      if (event.turn.id === this.#lastEnded) return;
      this.#lastEnded = event.turn.id;
      this.openItems.clear();
      this.#completed.clear();
    }
    for (const listener of this.listeners) listener(event);
  }

  applied({ record, turn, call }: Applied): void {
    if (record.type === 'thread_name') this.emit({ type: 'named', name: record.payload.name });
    if (isRewind(record)) this.emit({ type: 'rewound' });
    if (!turn) return;
    const { id: turnId } = turn;
    if (record.type === 'turn_started') this.#diff = new TurnDiff();
    if (record.type === 'turn_started') this.emit({ type: 'turnStarted', turn: startedTurn(turn.id, turn.startedAt) });
    const item = itemOf(record);
    if (item && !this.#completed.has(item.id)) {
      if (!this.openItems.has(item.id)) this.emit({ type: 'itemStarted', turnId: turn.id, item });
      this.emit({ type: 'itemCompleted', turnId: turn.id, item });
    }
    if (this.listeners.size > 0) {
      const { thread } = this;
      const plan =
        call &&
        record.type === 'history' &&
        record.payload.type === 'tool_output' &&
        planOf(call, record.payload.output);
      if (plan) this.emit({ type: 'planUpdated', turnId, ...plan });
      // The provider has not counted what a compaction leaves.
      if (item?.type === 'contextCompaction') this.emit({ type: 'tokenUsage', turnId, tokenUsage: thread.usage });
      if (record.type === 'token_usage')
        this.emit({ type: 'tokenUsage', turnId, tokenUsage: { ...thread.usage, ...thread.view.usage } });
      if (item?.type === 'fileChange' && item.status === 'completed') {
        const { masks, cwd } = thread;
        this.emit({
          type: 'diffUpdated',
          turnId,
          diff: this.#diff.add(item.changes, cwd, (text) => masks.mask(text)),
        });
      }
    }
    if (record.type === 'turn_completed') {
      const end = ending(turn.startedAt, record.timestamp, record.payload);
      this.emit({ type: 'turnCompleted', turn: { ...startedTurn(turn.id, turn.startedAt), ...end } });
    }
  }
}
