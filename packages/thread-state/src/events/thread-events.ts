import type { ThreadEvent, ThreadItem, TokenUsage } from '@epiphany/protocol';
import { type Applied, ending, isRewind, itemOf, startedTurn, type ThreadView } from '@epiphany/rollout';
import type { Masks } from '@epiphany/sandbox';
import { planOf } from '../tools/update-plan.js';
import { LiveItems } from './live-items.js';
import { TurnDiff } from './turn-diff.js';

/**
 * A thread's events. All that is stored is announced from its record, so listeners hear the same
 * whichever process runs the turn, and never hear of something that a restart would not find.
 */
export class ThreadEvents {
  readonly listeners = new Set<(event: ThreadEvent) => void>();
  readonly items = new LiveItems();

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
    const { items } = this;
    if (event.type === 'itemStarted' || event.type === 'itemCompleted') {
      items.show(event.item, { completed: event.type === 'itemCompleted' });
    } else if ('delta' in event) {
      items.grow(event.itemId, event.delta);
    } else if (event.type === 'error' && event.willRetry) {
      return this.#tell({ ...event, voidItemIds: items.dropResponse() });
    } else if (event.type === 'turnCompleted') {
      if (event.turn.id === this.#lastEnded) return;
      this.#lastEnded = event.turn.id;
      if (this.#diff.hasNews) this.#tell({ type: 'diffUpdated', turnId: event.turn.id, diff: this.#diff.take() });
      items.endTurn();
    }
    this.#tell(event);
  }

  applied({ record, turn, call }: Applied): void {
    if (record.type === 'thread_name') this.emit({ type: 'named', name: record.payload.name });
    const agent = record.type === 'agent_task' && this.thread.view.agents.get(record.payload.id);
    if (agent) this.emit({ type: 'agentUpdated', agent });
    if (isRewind(record)) this.emit({ type: 'rewound' });
    if (record.type === 'command_ended') return this.#stored(record.payload.turn_id, record.payload.item, false);
    if (!turn) return;
    const { id: turnId } = turn;
    if (record.type === 'turn_started') this.#diff = new TurnDiff();
    if (record.type === 'turn_started') this.emit({ type: 'turnStarted', turn: startedTurn(turn.id, turn.startedAt) });
    const item = itemOf(record);
    if (item) this.#stored(turnId, item, record.type === 'command_started');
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
      if (record.type === 'agent_task' && record.payload.spent)
        this.emit({ type: 'tokenUsage', turnId, tokenUsage: thread.usage });
      if (record.type === 'token_usage')
        this.emit({ type: 'tokenUsage', turnId, tokenUsage: { ...thread.usage, ...thread.view.usage } });
      if (item?.type === 'fileChange' && item.status === 'completed') {
        const { masks, cwd } = thread;
        this.#diff.add(item.changes, cwd, (text) => masks.mask(text));
        if (this.#diff.isDue) this.emit({ type: 'diffUpdated', turnId, diff: this.#diff.take() });
      }
    }
    if (record.type === 'turn_completed') {
      const end = ending(turn.startedAt, record.timestamp, record.payload);
      this.emit({ type: 'turnCompleted', turn: { ...startedTurn(turn.id, turn.startedAt), ...end } });
    }
  }

  #stored(turnId: string, item: ThreadItem, running: boolean): void {
    const [begun, completed] = [this.items.hasBegun(item.id), this.items.hasCompleted(item.id)];
    this.items.stored(item, { running });
    if (!begun) this.#tell({ type: 'itemStarted', turnId, item });
    if (!completed && !running) this.#tell({ type: 'itemCompleted', turnId, item });
  }

  #tell(event: ThreadEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
