import type { AgentTask } from './agents.js';
import type { PlanStep, ThreadItem, TokenUsage, Turn, TurnError } from './items.js';
import type { EpiphanyThreadState, Evidence, Origin } from './state.js';

/** What a loaded thread tells its listeners. */
export type ThreadEvent =
  | { type: 'turnStarted' | 'turnCompleted'; turn: Turn }
  | { type: 'itemStarted' | 'itemCompleted'; turnId: string; item: ThreadItem }
  | { type: 'textDelta' | 'reasoningDelta' | 'outputDelta'; turnId: string; itemId: string; delta: string }
  | { type: 'diffUpdated'; turnId: string; diff: string }
  | { type: 'planUpdated'; turnId: string; explanation: string | null; plan: PlanStep[] }
  | { type: 'tokenUsage'; turnId: string; tokenUsage: TokenUsage }
  /** `voidItemIds` are the items of a response that is asked for again. They are never stored. */
  | { type: 'error'; turnId: string; error: TurnError; willRetry: boolean; voidItemIds?: string[] }
  /** With `silentSeconds`, it says only that the model's server is still being waited for, or with 0 that it no longer is. */
  | { type: 'warning'; message: string; silentSeconds?: number }
  /** `activity` is what the specialist is doing now. It is not stored. */
  | { type: 'agentUpdated'; agent: AgentTask; activity?: string }
  | { type: 'named'; name: string }
  | { type: 'rewound' }
  | { type: 'restoreProgress'; done: number; total: number }
  | {
      type: 'stateUpdated';
      revision: number;
      source: Origin;
      changedFields: string[];
      /** Null once a rollback has made the thread plain again. */
      epiphanyState: EpiphanyThreadState | null;
    }
  | { type: 'evidenceAppended'; revision: number; evidence: Evidence };

/** What a thread needs the user's leave for. */
export type ApprovalRequest = {
  turnId: string;
  itemId: string;
  reason: string | null;
} & (
  | {
      type: 'command';
      command: string;
      cwd: string;
      outsideSandbox: boolean;
      /** The first of `proposedPrefixes`, for clients that can offer only one. */
      proposedPrefix: string[] | null;
      proposedPrefixes: string[][];
    }
  | { type: 'tool'; server: string; tool: string; arguments: unknown; canRemember: boolean }
  | { type: 'patch' }
);
