import { baseInstructions } from '@epiphany/context/internal';
import {
  type ModelAnswer,
  type ModelEvent,
  type ModelFailure,
  type ModelItem,
  type ModelRequest,
  type ModelResult,
  streamResponse,
  type ToolSpec,
} from '@epiphany/model';
import type { TokenCounts } from '@epiphany/protocol';
import type { HistoryItem, RolloutEntry, ToolCall } from '@epiphany/protocol/internal';
import { turnErrorOf } from './model-error.js';
import { historyItemOf, modelItemsOf } from './model-items.js';
import { showStream } from './show-stream.js';
import type { TurnContext } from './turn-context.js';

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

/** One request, with its retries. An interrupt is thrown; any other failure is returned. */
export async function ask(
  turn: TurnContext,
  history: readonly HistoryItem[],
  rest: Pick<ModelRequest, 'tools' | 'outputSchema' | 'maxOutputTokens'>,
  onEvent?: (event: ModelEvent) => void,
): Promise<ModelResult> {
  const { session, target, signal } = turn;
  const { settings } = session;
  const request: ModelRequest = {
    model: target.model,
    instructions: settings.baseInstructions ?? baseInstructions[target.editTool],
    items: modelItemsOf(history, session.blobs),
    cacheKey: session.id,
    effort: settings.effort,
    summary: settings.summary,
    maxOutputTokens: session.config.model_max_output_tokens,
    contextWindow: turn.knownWindow,
    outputLimit: target.outputLimit,
    ...rest,
  };
  const result = await streamResponse(target.provider, request, {
    signal,
    refusalsFile: session.log.rollout.path
      ? session.harness.home.path('cache', 'refusals', `${session.id}.json`)
      : undefined,
    onEvent(event) {
      if (event.type === 'waiting') {
        const message = `Waiting for the server, which has been silent for ${event.seconds} s.`;
        turn.emit({ type: 'warning', message, silentSeconds: event.seconds });
      }
      if (event.type === 'retry')
        turn.emit({ type: 'error', turnId: turn.id, error: turnErrorOf(event.error), willRetry: true });
      onEvent?.(event);
    },
  });
  signal.throwIfAborted();
  if (!result.ok && result.error.contextWindow)
    session.learnedWindow = { model: target.model, tokens: result.error.contextWindow };
  return result;
}

function warnOfLosses({ session }: TurnContext, answer: ModelAnswer): void {
  if (answer.refusedImage)
    session.warn(`An image was refused, so the model answers without it. ${answer.refusedImage}`);
  if (answer.droppedImages) session.warnOnce('This model takes no images, so it answers without them.');
  if (answer.droppedInput) {
    session.warnOnce(
      'The server counted far fewer input tokens than it was sent: it drops what does not fit its context window. Give it a larger window, and set model_context_window to match.',
    );
  }
}

/** Asks the model for its next step. A response is stored whole or not at all, so a broken stream leaves no trace. */
export async function sample(
  turn: TurnContext,
  tools: readonly ToolSpec[],
): Promise<(ModelAnswer & { calls: ToolCall[] }) | { ok: false; error: ModelFailure }> {
  const { session } = turn;
  const ids = new Map<ModelItem, string>();
  const rest = { tools, outputSchema: turn.outputSchema };
  const show = showStream(turn, ids);
  let began = false;
  const result = await ask(turn, session.view.conversation.history, rest, (event) => {
    began ||= event.type === 'text' || event.type === 'reasoning';
    show(event);
  });
  if (!result.ok) {
    // An overflow in the middle of an answer: what clients have seen of it is void.
    if (result.error.kind === 'overflow' && began)
      turn.emit({ type: 'error', turnId: turn.id, error: turnErrorOf(result.error), willRetry: true });
    return result;
  }

  const items = result.items.map((item) => historyItemOf(item, ids.get(item)));
  const entries = items.map((payload): RolloutEntry => ({ type: 'history', payload }));
  await session.log.append(...entries, ...(result.usage ? [usageEntry(result.usage)] : []));
  if (result.usage) {
    turn.emit({
      type: 'tokenUsage',
      turnId: turn.id,
      tokenUsage: { ...session.view.usage, modelContextWindow: turn.knownWindow ?? null },
    });
  }
  warnOfLosses(turn, result);
  return { ...result, calls: items.filter((item) => item.type === 'tool_call') };
}
