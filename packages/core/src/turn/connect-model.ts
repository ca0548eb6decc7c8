import { baseInstructions } from '@epiphany/context';
import { type ModelAnswer, type ModelRequest, schemaStopsCalls, streamResponse } from '@epiphany/model';
import type { ModelTarget } from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';
import type { Model } from '../loop/loop.js';
import { turnErrorOf } from '../loop/model-error.js';
import type { ModelItems } from '../loop/model-items.js';

const DEFAULT_WINDOW = 128_000;

/** What a thread keeps of its models from turn to turn. */
export interface ModelMemory {
  items: ModelItems;
  /** By model, the window that a refusal has named. It counts for more than the config. */
  windows: Map<string, number>;
}

function warnOfLosses(thread: Pick<Thread, 'warn' | 'warnOnce'>, answer: ModelAnswer): void {
  if (answer.refusedImage) thread.warn(`An image was refused, so the model answers without it. ${answer.refusedImage}`);
  if (answer.droppedImages) thread.warnOnce('This model takes no images, so it answers without them.');
  if (answer.droppedTools) {
    thread.warnOnce(
      'Going by the tokens that the server counted, the model is not shown its tools. Choose a model whose chat template has tool calls.',
    );
  }
  if (answer.droppedInput) {
    thread.warnOnce(
      'The server counted far fewer input tokens than it was sent: it drops what does not fit its context window. Give it a larger window, and set model_context_window to match.',
    );
  }
}

/** For a turn that asks no model, where none is set up. */
export const noModel = (why: Error): Model => ({
  knownWindow: undefined,
  window: DEFAULT_WINDOW,
  ask: () => Promise.reject(why),
});

export function connectModel(
  thread: Pick<Thread, 'id' | 'log' | 'config' | 'settings' | 'workspace' | 'events' | 'warn' | 'warnOnce'>,
  target: ModelTarget,
  memory: ModelMemory,
  { id: turnId, signal }: { id: string; signal: AbortSignal },
): Model {
  const { config, events } = thread;
  const knownWindow = (): number | undefined => memory.windows.get(target.model) ?? target.contextWindow;
  return {
    compactAt: config.model_auto_compact_token_limit,
    schemaStopsCalls: schemaStopsCalls(target),
    get knownWindow() {
      return knownWindow();
    },
    get window() {
      return knownWindow() ?? DEFAULT_WINDOW;
    },
    async ask(history, rest, onEvent) {
      const { settings } = thread;
      const request: ModelRequest = {
        model: target.model,
        instructions: settings.baseInstructions ?? baseInstructions[target.editTool],
        items: memory.items.of(history),
        cacheKey: thread.id,
        effort: settings.effort,
        summary: settings.summary,
        maxOutputTokens: config.model_max_output_tokens,
        contextWindow: knownWindow(),
        outputLimit: target.outputLimit,
        blind: target.blind,
        ...rest,
      };
      const result = await streamResponse(target.provider, request, {
        signal,
        refusalsFile: thread.log.rollout.path
          ? thread.workspace.home.path('cache', 'refusals', `${thread.id}.json`)
          : undefined,
        onEvent(event) {
          if (event.type === 'waiting') {
            const message = event.seconds
              ? `Waiting for the server, which has been silent for ${event.seconds} s.`
              : 'The server is answering.';
            events.emit({ type: 'warning', message, silentSeconds: event.seconds });
          }
          if (event.type === 'retry')
            events.emit({ type: 'error', turnId, error: turnErrorOf(event.error), willRetry: true });
          onEvent?.(event);
        },
      });
      signal.throwIfAborted();
      if (!result.ok && result.error.contextWindow) memory.windows.set(target.model, result.error.contextWindow);
      if (result.ok) warnOfLosses(thread, result);
      return result;
    },
  };
}
