import * as z from 'zod';
import { finishSchema } from './finish.js';

// What a client sees of a thread, in the shapes that Codex's clients decode.

export const userInputSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string(), text_elements: z.array(z.unknown()).default([]) }),
  z.object({ type: z.literal('image'), url: z.string() }),
  z.object({ type: z.literal('localImage'), path: z.string() }),
  z.object({ type: z.literal('skill'), name: z.string(), path: z.string() }),
  z.object({ type: z.literal('mention'), name: z.string(), path: z.string() }),
]);
export type UserInput = z.infer<typeof userInputSchema>;

export const fileChangeSchema = z.object({
  /** Absolute. */
  path: z.string(),
  kind: z.discriminatedUnion('type', [
    z.object({ type: z.literal('add') }),
    z.object({ type: z.literal('delete') }),
    z.object({ type: z.literal('update'), move_path: z.string().nullable() }),
  ]),
  /** Unified hunks for an update; the file's text for an add or a delete. */
  diff: z.string(),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

const id = z.string();
const toolStatus = z.enum(['inProgress', 'completed', 'failed', 'declined']);
/** It was cut short, by the user or by the end of its turn or process. A `status` then says no more than that. */
const stopped = z.boolean().optional();
/** Why it was refused, or could not be done. */
const reason = z.string().optional();

export const threadItemSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('userMessage'), id, clientId: z.string().nullish(), content: z.array(userInputSchema) }),
  z.object({ type: z.literal('agentMessage'), id, text: z.string(), stopped }),
  z.object({ type: z.literal('reasoning'), id, summary: z.array(z.string()), content: z.array(z.string()) }),
  z.object({
    type: z.literal('commandExecution'),
    id,
    command: z.string(),
    cwd: z.string(),
    status: toolStatus,
    commandActions: z.array(z.object({ type: z.literal('unknown'), command: z.string() })),
    aggregatedOutput: z.string().nullable(),
    exitCode: z.int().nullable(),
    durationMs: z.int().nullable(),
    stopped,
    reason,
  }),
  z.object({
    type: z.literal('fileChange'),
    id,
    changes: z.array(fileChangeSchema),
    status: toolStatus,
    stopped,
    reason,
  }),
  // Calls of Epiphany's own tools show as these too, with the server `epiphany`.
  z.object({
    type: z.literal('mcpToolCall'),
    id,
    server: z.string(),
    tool: z.string(),
    status: z.enum(['inProgress', 'completed', 'failed']),
    arguments: z.unknown(),
    result: z.object({ content: z.array(z.unknown()), structuredContent: z.unknown().optional() }).nullable(),
    error: z.object({ message: z.string() }).nullable(),
    durationMs: z.int().nullable(),
    stopped,
  }),
  // A call that starts, waits for, writes to or stops specialists.
  z.object({
    type: z.literal('collabAgentToolCall'),
    id,
    tool: z.enum(['spawnAgent', 'wait', 'sendInput', 'closeAgent']),
    status: z.enum(['inProgress', 'completed', 'failed']),
    stopped,
    reason,
    senderThreadId: z.string(),
    receiverThreadIds: z.array(z.string()),
    /** The names of their tasks, in the same order. */
    receiverNames: z.array(z.string()),
    prompt: z.string().nullable(),
    model: z.string().nullable(),
    reasoningEffort: z.string().nullable(),
    agentsStates: z.record(
      z.string(),
      z.object({
        status: z.enum(['pendingInit', 'running', 'interrupted', 'completed', 'errored', 'shutdown']),
        message: z.string().nullable(),
      }),
    ),
  }),
  z.object({ type: z.literal('imageView'), id, path: z.string() }),
  z.object({ type: z.literal('enteredReviewMode'), id, review: z.string() }),
  z.object({ type: z.literal('exitedReviewMode'), id, review: z.string() }),
  z.object({ type: z.literal('contextCompaction'), id, running: z.boolean().optional() }),
]);
export type ThreadItem = z.infer<typeof threadItemSchema>;
export type CommandItem = Extract<ThreadItem, { type: 'commandExecution' }>;

/** A command's item as it begins. */
export const startedCommand = ({ id, command, cwd }: { id: string; command: string; cwd: string }): CommandItem => ({
  type: 'commandExecution',
  id,
  command,
  cwd,
  status: 'inProgress',
  commandActions: [{ type: 'unknown', command }],
  aggregatedOutput: null,
  exitCode: null,
  durationMs: null,
});

export const turnErrorSchema = z.object({
  message: z.string(),
  codexErrorInfo: z.enum([
    'contextWindowExceeded',
    'usageLimitExceeded',
    'rateLimitExceeded',
    'serverOverloaded',
    'unauthorized',
    'badRequest',
    'other',
  ]),
});
export type TurnError = z.infer<typeof turnErrorSchema>;

export const turnSchema = z.object({
  id,
  /** Empty in `turn/*` messages, where the items arrive on their own. */
  items: z.array(threadItemSchema),
  status: z.enum(['inProgress', 'completed', 'interrupted', 'failed']),
  error: turnErrorSchema.nullable(),
  /** Unix seconds. */
  startedAt: z.int().nullable(),
  completedAt: z.int().nullable(),
  durationMs: z.int().nullable(),
  /** Present once a turn that changed files has ended. */
  finish: finishSchema.optional(),
});
export type Turn = z.infer<typeof turnSchema>;

const tokenCountsSchema = z.object({
  totalTokens: z.int(),
  /** Includes the cached tokens. */
  inputTokens: z.int(),
  cachedInputTokens: z.int(),
  cacheWriteInputTokens: z.int(),
  /** Includes the reasoning tokens. */
  outputTokens: z.int(),
  reasoningOutputTokens: z.int(),
});
export type TokenCounts = z.infer<typeof tokenCountsSchema>;

export const tokenUsageSchema = z.object({
  total: tokenCountsSchema,
  last: tokenCountsSchema,
  modelContextWindow: z.int().nullable(),
});
export type TokenUsage = z.infer<typeof tokenUsageSchema>;

export const planStepSchema = z.object({ step: z.string(), status: z.enum(['pending', 'inProgress', 'completed']) });
export type PlanStep = z.infer<typeof planStepSchema>;

export const reviewTargetSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('uncommittedChanges') }),
  z.object({ type: z.literal('baseBranch'), branch: z.string().min(1) }),
  z.object({ type: z.literal('commit'), sha: z.string().min(1), title: z.string().nullish() }),
  z.object({ type: z.literal('custom'), instructions: z.string().min(1) }),
]);
export type ReviewTarget = z.infer<typeof reviewTargetSchema>;

const MAX_ITEM_OUTPUT = 128 * 1024;

/** As much of a command's output as its item keeps. */
export const keptOutput = (output: string): string => output.slice(-MAX_ITEM_OUTPUT).toWellFormed();
