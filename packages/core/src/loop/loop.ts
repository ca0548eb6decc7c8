import type { ModelEvent, ModelRequest, ModelResult } from '@epiphany/model';
import type { Callbacks, HistoryItem, ThreadEvent } from '@epiphany/protocol';
import type { ThreadLog } from '@epiphany/rollout';

/** A way to ask the model. */
export interface Model {
  /** In tokens, if known. */
  readonly knownWindow: number | undefined;
  /** That, or else a guess. */
  readonly window: number;
  /** The user's own limit, past which the history is compacted. */
  readonly compactAt?: number | undefined;
  /** Under an output schema, it can call no tool. */
  readonly schemaStopsCalls?: boolean;
  /** One request, with its retries. An interrupt is thrown; any other failure is returned. */
  ask(
    history: readonly HistoryItem[],
    rest: Pick<ModelRequest, 'tools' | 'noCalls' | 'outputSchema' | 'maxOutputTokens'>,
    onEvent?: (event: ModelEvent) => void,
  ): Promise<ModelResult>;
}

/** All that the loop is given for one turn. Tools, context and rules reach it as callbacks. */
export interface Loop {
  readonly turnId: string;
  readonly log: ThreadLog;
  readonly model: Model;
  readonly callbacks: readonly Callbacks[];
  readonly signal: AbortSignal;
  readonly cwd: string;
  /** A JSON Schema that the final answer has to follow. */
  readonly outputSchema?: object | undefined;
  /** What the user wants a compaction's summary to keep. */
  readonly focus?: string | undefined;
  /** Clients do not see the answer as it streams. */
  readonly quiet?: boolean;
  mask(text: string): string;
  emit(event: ThreadEvent): void;
  /** The turn takes no more input. It is called under the log's lock. */
  close(): void;
}
