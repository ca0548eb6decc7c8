import type { ModelAnswer, ModelFailure } from '@epiphany/model';
import type { HistoryItem, RolloutEntry, TokenCounts, ToolCall, ToolSpec } from '@epiphany/protocol';
import type { Loop } from './loop.js';
import { turnErrorOf } from './model-error.js';
import { historyItemOf } from './model-items.js';
import { showStream } from './show-stream.js';

export const usageEntry = (usage: TokenCounts): RolloutEntry => ({
  type: 'token_usage',
  payload: {
    input: usage.inputTokens,
    output: usage.outputTokens,
    cached: usage.cachedInputTokens || undefined,
    cache_write: usage.cacheWriteInputTokens || undefined,
    reasoning: usage.reasoningOutputTokens || undefined,
  },
});

const historyEntry = (payload: HistoryItem): RolloutEntry => ({ type: 'history', payload });

/** Asks the model for its next step. The history gets a whole response, or the text up to where the user stopped it. */
export async function sample(
  loop: Loop,
  tools: readonly ToolSpec[],
): Promise<(ModelAnswer & { calls: ToolCall[] }) | { ok: false; error: ModelFailure }> {
  const rest = { tools, outputSchema: loop.outputSchema };
  const stream = showStream(loop);
  let began = false;
  const asking = loop.model.ask(loop.log.view.conversation.history, rest, (event) => {
    began ||= event.type === 'text' || event.type === 'reasoning';
    stream.show(event);
  });
  const result = await asking.catch(async (interrupt: unknown) => {
    if (loop.signal.aborted) await loop.log.append(...stream.stopped().map(historyEntry));
    throw interrupt;
  });
  if (!result.ok) {
    // An overflow in the middle of an answer: what clients have seen of it is void.
    if (result.error.kind === 'overflow' && began)
      loop.emit({ type: 'error', turnId: loop.turnId, error: turnErrorOf(result.error), willRetry: true });
    return result;
  }

  const items = result.items.map((item) => historyItemOf(item, stream.ids.get(item)));
  await loop.log.append(...items.map(historyEntry), ...(result.usage ? [usageEntry(result.usage)] : []));
  return { ...result, calls: items.filter((item) => item.type === 'tool_call') };
}
