import type { ModelAnswer, ModelFailure, ModelItem } from '@epiphany/model';
import type { RolloutEntry, TokenCounts, ToolCall, ToolSpec } from '@epiphany/protocol';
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

/** Asks the model for its next step. A response is stored whole or not at all, so a broken stream leaves no trace. */
export async function sample(
  loop: Loop,
  tools: readonly ToolSpec[],
): Promise<(ModelAnswer & { calls: ToolCall[] }) | { ok: false; error: ModelFailure }> {
  const ids = new Map<ModelItem, string>();
  const rest = { tools, outputSchema: loop.outputSchema };
  const show = showStream(loop, ids);
  let began = false;
  const result = await loop.model.ask(loop.log.view.conversation.history, rest, (event) => {
    began ||= event.type === 'text' || event.type === 'reasoning';
    show(event);
  });
  if (!result.ok) {
    // An overflow in the middle of an answer: what clients have seen of it is void.
    if (result.error.kind === 'overflow' && began)
      loop.emit({ type: 'error', turnId: loop.turnId, error: turnErrorOf(result.error), willRetry: true });
    return result;
  }

  const items = result.items.map((item) => historyItemOf(item, ids.get(item)));
  const entries = items.map((payload): RolloutEntry => ({ type: 'history', payload }));
  await loop.log.append(...entries, ...(result.usage ? [usageEntry(result.usage)] : []));
  return { ...result, calls: items.filter((item) => item.type === 'tool_call') };
}
