import { summaryFragment } from '@epiphany/context';
import type { ModelFailure, ToolSpec } from '@epiphany/model';
import { contextItemOf, type HistoryItem, type UserItem } from '@epiphany/protocol';
import { estimateTokens } from '@epiphany/rollout';
import { v7 as newId } from 'uuid';
import type { Loop } from './loop.js';
import { ModelError } from './model-error.js';
import { refuseOversizedInput } from './oversized.js';
import { outline, summarise } from './summarise.js';

const KEPT_MESSAGE_TOKENS = 20_000;
const AUTO_COMPACT_SHARE = 0.9;
/** This many compactions in a row, each within `QUICK_RESPONSES` of the last, are a loop. */
const MAX_QUICK_COMPACTIONS = 3;
const QUICK_RESPONSES = 2;

/** The user's latest messages that fit the budget. One too long to fit does not cost the ones before it their place. */
function latestMessages(messages: readonly UserItem[], budget: number): UserItem[] {
  let room = budget;
  return messages.toReversed().filter((message) => {
    const tokens = estimateTokens(message);
    if (tokens > room) return false;
    room -= tokens;
    return true;
  });
}

/** The user's messages from before the running turn. */
function earlierMessages({ log: { view } }: Loop): UserItem[] {
  const messages = view.conversation.history.filter((entry) => entry.type === 'user');
  return messages.filter(({ id }) => !view.openTurn?.inputIds.includes(id));
}

/**
 * Replaces the history with the user's latest messages and a summary. The next request adds the whole context
 * again, and then the running turn's own messages. With `again`, the last compaction did not make room: the earlier
 * messages go, or if none is left, the summary too.
 */
export async function compact(loop: Loop, { again = false } = {}): Promise<void> {
  const item = { type: 'contextCompaction', id: newId() } as const;
  loop.emit({ type: 'itemStarted', turnId: loop.turnId, item });
  for (const set of loop.callbacks) await set.beforeCompaction?.();

  const history: readonly HistoryItem[] = loop.log.view.conversation.history;
  const { text, entries } = again
    ? { text: earlierMessages(loop).length > 0 ? outline(history, Number.POSITIVE_INFINITY) : undefined, entries: [] }
    : await summarise(loop, history);
  const earlier = earlierMessages(loop);
  const running = new Set(loop.log.view.openTurn?.inputIds);
  const messages = history.filter((entry) => entry.type === 'user');
  const kept = latestMessages(earlier, again ? 0 : Math.min(KEPT_MESSAGE_TOKENS, loop.model.window / 10));
  await loop.log.append(
    ...entries,
    {
      type: 'compacted',
      payload: {
        kept_ids: kept.map(({ id }) => id),
        summary: contextItemOf(summaryFragment(text)),
        requeued_ids: messages.filter(({ id }) => running.has(id)).map(({ id }) => id),
      },
    },
    { type: 'item', payload: item },
  );
}

/** Decides when a turn compacts by itself, and notices when that does not help. */
export class AutoCompaction {
  /** Responses since this turn last compacted. */
  #responses = Number.POSITIVE_INFINITY;
  #quickCompactions = 0;
  #bare = false;

  constructor(private readonly loop: Loop) {}

  /** Resolves with whether it compacted. */
  async beforeRequest(tools: readonly ToolSpec[]): Promise<boolean> {
    const { model, log } = this.loop;
    const limit = Math.min(model.compactAt ?? Number.POSITIVE_INFINITY, model.window * AUTO_COMPACT_SHARE);
    const { tokens, waiting, history } = log.view.conversation;
    const needed = waiting.reduce((sum, message) => sum + estimateTokens(message), tokens);
    const canShrink = this.#responses > 0 && history.some(({ type }) => type === 'assistant' || type === 'tool_output');
    if (needed <= limit || !canShrink) return false;
    await this.#compact(tools);
    return true;
  }

  afterResponse(): void {
    this.#responses++;
    this.#bare = false;
  }

  /** Makes room if that is what the model lacked, and else ends the turn. */
  async afterRefusal(failure: ModelFailure, tools: readonly ToolSpec[]): Promise<void> {
    if (failure.kind !== 'overflow') throw new ModelError(failure);
    if (this.#bare) {
      const advice =
        'Even with the history dropped, the request does not fit. Shorten the message, or give the model a larger context window.';
      throw new ModelError({ ...failure, message: `${failure.message} ${advice}` });
    }
    this.#bare = this.#responses === 0 && earlierMessages(this.loop).length === 0;
    await this.#compact(tools);
  }

  async #compact(tools: readonly ToolSpec[]): Promise<void> {
    if (this.#responses > 0) await refuseOversizedInput(this.loop, tools);
    this.#quickCompactions = this.#responses <= QUICK_RESPONSES ? this.#quickCompactions + 1 : 0;
    const again = this.#responses === 0;
    this.#responses = 0;
    await compact(this.loop, { again });
    if (this.#quickCompactions >= MAX_QUICK_COMPACTIONS) {
      const message =
        'Stopped a loop: the context window fills again right after each compaction. Ask for smaller reads, or use a model with a larger window.';
      throw new ModelError({ kind: 'overflow', message });
    }
  }
}
