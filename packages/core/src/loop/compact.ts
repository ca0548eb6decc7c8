import { summaryFragment } from '@epiphany/context';
import type { ModelFailure, ToolSpec } from '@epiphany/model';
import { contextItemOf, type UserItem } from '@epiphany/protocol';
import { sizeOf, tokensIn } from '@epiphany/rollout';
import { v7 as newId } from 'uuid';
import { specsOf, toolsOf } from './call-tools.js';
import type { Loop } from './loop.js';
import { ModelError } from './model-error.js';
import { refuseOversizedInput } from './oversized.js';
import { latestCalls, latestMessages, oldOutputs } from './shrink.js';
import { outline, summarise } from './summarise.js';

const KEPT_MESSAGE_TOKENS = 20_000;
const KEPT_CALL_TOKENS = { least: 2000, most: 20_000 };
const AUTO_COMPACT_SHARE = 0.9;
/** Replacing outputs costs the cache, so it is only done if the request then takes no more than this share of the limit. */
const REPLACED_SHARE = 2 / 3;
const RECALL_TOOL = 'epiphany_recall';
/** This many compactions in a row, each within `QUICK_RESPONSES` of the last, are a loop. */
const MAX_QUICK_COMPACTIONS = 3;
const QUICK_RESPONSES = 2;

const limitOf = ({ model }: Loop): number =>
  Math.min(model.compactAt ?? Number.POSITIVE_INFINITY, model.window * AUTO_COMPACT_SHARE);

/** The tokens that the latest calls may keep: a small part both of the room for history, and of what there is now. */
function roomForCalls(loop: Loop, tools: readonly ToolSpec[]): number {
  const { context, tokens } = loop.log.view.conversation;
  const fixed = tokensIn(JSON.stringify(tools)) + tokensIn([...context.values()].join(''));
  return Math.min(KEPT_CALL_TOKENS.most, (limitOf(loop) - fixed) / 4, Math.max(KEPT_CALL_TOKENS.least, tokens / 3));
}

/** The user's messages from before the running turn. */
function earlierMessages({ log: { view } }: Loop): UserItem[] {
  const messages = view.conversation.history.filter((entry) => entry.type === 'user');
  return messages.filter(({ id }) => !view.openTurn?.inputIds.includes(id));
}

/** Whether the last compaction left more than its summary. */
const keptMore = (loop: Loop): boolean =>
  earlierMessages(loop).length > 0 || loop.log.view.conversation.history.some(({ type }) => type === 'tool_call');

/** Turns old outputs into lines that the model can expand, if it can, and if that frees `excess` tokens. */
async function replaceOutputs(loop: Loop, tools: readonly ToolSpec[], excess: number): Promise<boolean> {
  if (!tools.some(({ name }) => name === RECALL_TOOL)) return false;
  const { outputs, freed } = oldOutputs(loop.log.view.conversation.history, roomForCalls(loop, tools));
  if (outputs.length === 0 || freed < excess) return false;
  for (const set of loop.callbacks) await set.beforeCompaction?.();
  await loop.log.append({ type: 'outputs_replaced', payload: { outputs } });
  return true;
}

export const compact = async (loop: Loop): Promise<void> => replaceHistory(loop, specsOf(await toolsOf(loop)), false);

/**
 * Replaces the history with the user's latest messages, a summary and the latest calls. The next request adds the whole
 * context again, and then the running turn's own messages. With `again`, the last compaction did not make room: the
 * earlier messages and the calls go, or if none is left, the summary too.
 */
async function replaceHistory(loop: Loop, tools: readonly ToolSpec[], again: boolean): Promise<void> {
  const item = { type: 'contextCompaction', id: newId() } as const;
  loop.emit({ type: 'itemStarted', turnId: loop.turnId, item: { ...item, running: true } });
  for (const set of loop.callbacks) await set.beforeCompaction?.();

  const { history, carried } = loop.log.view.conversation;
  const calls = latestCalls(history.slice(carried), roomForCalls(loop, tools));
  const { text, entries } = again
    ? { text: keptMore(loop) ? outline(history, Number.POSITIVE_INFINITY) : undefined, entries: [] }
    : await summarise(loop, history, tools);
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
        kept_calls: calls.length > 0 ? calls : undefined,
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
    const { history } = this.loop.log.view.conversation;
    const canShrink = this.#responses > 0 && history.some(({ type }) => type === 'assistant' || type === 'tool_output');
    if (this.#needed() <= limitOf(this.loop) || !canShrink) return false;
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
    this.#bare = this.#responses === 0 && !keptMore(this.loop);
    await this.#compact(tools);
  }

  #needed(): number {
    const { tokens, waiting } = this.loop.log.view.conversation;
    return tokens + sizeOf(waiting);
  }

  async #compact(tools: readonly ToolSpec[]): Promise<void> {
    if (this.#responses > 0) {
      await refuseOversizedInput(this.loop, tools);
      // A refusal shows that the limit is lower than what is needed now.
      const needed = this.#needed();
      if (await replaceOutputs(this.loop, tools, needed - Math.min(needed, limitOf(this.loop)) * REPLACED_SHARE))
        return;
    }
    this.#quickCompactions = this.#responses <= QUICK_RESPONSES ? this.#quickCompactions + 1 : 0;
    const again = this.#responses === 0;
    this.#responses = 0;
    await replaceHistory(this.loop, tools, again);
    if (this.#quickCompactions >= MAX_QUICK_COMPACTIONS) {
      const message =
        'Stopped a loop: the context window fills again right after each compaction. Ask for smaller reads, or use a model with a larger window.';
      throw new ModelError({ kind: 'overflow', message });
    }
  }
}
