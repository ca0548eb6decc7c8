import {
  agentTaskSchema,
  approvalPolicySchema,
  evidenceSchema,
  originSchema,
  planStepSchema,
  sandboxPolicySchema,
  threadItemSchema,
  threadStateSchema,
  tokenUsageSchema,
  turnErrorSchema,
  turnSchema,
} from '@epiphany/protocol';
import * as z from 'zod';
import { experimental, notification } from './entry.js';
import {
  collaborationMode,
  mapStatus,
  ofThread,
  optionalText,
  runningChecks,
  threadOnly,
  threadResult,
  threadStatus,
} from './shapes.js';

const ofTurn = <Shape extends z.ZodRawShape>(shape: Shape) => ofThread({ turnId: z.string(), ...shape });
const progress = () => z.object({ cwd: z.string(), done: z.int(), total: z.int() });
const delta = () => ofTurn({ itemId: z.string(), delta: z.string() });

/** What the server tells its clients. */
export const notifications = {
  'thread/started': notification(threadResult),
  'thread/status/changed': notification(() => ofThread({ status: threadStatus() })),
  'thread/name/updated': notification(() => ofThread({ threadName: z.string() })),
  'thread/settings/updated': notification(() =>
    ofThread({
      threadSettings: z.object({
        cwd: z.string(),
        model: z.string(),
        modelProvider: z.string(),
        effort: optionalText(),
        approvalPolicy: approvalPolicySchema,
        approvalsReviewer: z.literal('user'),
        sandboxPolicy: sandboxPolicySchema,
        activePermissionProfile: z.object({ id: z.string() }),
        collaborationMode: collaborationMode(),
      }),
    }),
  ),
  'thread/archived': notification(threadOnly),
  'thread/deleted': notification(threadOnly),
  'thread/unarchived': notification(threadOnly),
  'thread/reverted': notification(threadOnly),
  'thread/closed': notification(threadOnly),
  'thread/tokenUsage/updated': notification(() => ofTurn({ tokenUsage: tokenUsageSchema })),

  'turn/started': notification(() => ofThread({ turn: turnSchema })),
  'turn/completed': notification(() => ofThread({ turn: turnSchema })),
  'turn/diff/updated': notification(() => ofTurn({ diff: z.string() })),
  'turn/plan/updated': notification(() => ofTurn({ explanation: optionalText(), plan: z.array(planStepSchema) })),

  'item/started': notification(() => ofTurn({ item: threadItemSchema, startedAtMs: z.int() })),
  'item/completed': notification(() => ofTurn({ item: threadItemSchema, completedAtMs: z.int() })),
  'item/agentMessage/delta': notification(delta),
  'item/reasoning/summaryTextDelta': notification(() => delta().extend({ summaryIndex: z.int() })),
  'item/commandExecution/outputDelta': notification(delta),

  /** A request of the server's needs no answer any more. */
  'serverRequest/resolved': notification(() => ofThread({ requestId: z.union([z.string(), z.int()]) })),
  /** With `willRetry`, the items of the failed response are void. */
  error: notification(() =>
    ofTurn({ error: turnErrorSchema, willRetry: z.boolean(), voidItemIds: z.array(z.string()).optional() }),
  ),
  /** With `silentSeconds`, it says only that the model's server is being waited for, until 0 or the next item. */
  warning: notification(() =>
    z.object({ threadId: optionalText(), message: z.string(), silentSeconds: z.int().optional() }),
  ),

  ...experimental({
    'thread/epiphany/stateUpdated': notification(() =>
      ofThread({
        revision: z.int(),
        source: originSchema,
        changedFields: z.array(z.string()),
        /** Null once a rollback has made the thread plain again. */
        epiphanyState: threadStateSchema.nullable(),
      }),
    ),
    'thread/epiphany/evidenceAppended': notification(() => ofThread({ revision: z.int(), evidence: evidenceSchema })),
    /** `activity` is what the specialist has just begun to do. */
    'thread/epiphany/agentUpdated': notification(() =>
      ofThread({ agent: agentTaskSchema, activity: z.string().optional() }),
    ),
    /** While a rewind or a redo puts files back. */
    'thread/epiphany/restoreProgress': notification(() => ofThread({ done: z.int(), total: z.int() })),
    /** To those who follow a thread: another process has taken its lock, or has let it go. */
    'thread/epiphany/heldChanged': notification(() => ofThread({ held: z.boolean() })),
    'thread/epiphany/checksChanged': notification(() => ofThread({ runningChecks: runningChecks() })),
    'workspace/epiphany/mapUpdated': notification(() => z.object(mapStatus())),
    /** To the caller of `workspace/epiphany/index`: how many chunks are embedded, of those that need it. */
    'workspace/epiphany/indexProgress': notification(progress),
    /** To a caller of the workspace's `retrieve` or `symbols` who waits for the index: how many files are read. */
    'workspace/epiphany/scanProgress': notification(progress),
  }),
};
