import * as z from 'zod';

/** A specialist is at work while its status is one of the first three. */
export const agentStatusSchema = z.enum([
  'pending',
  'running',
  'landing',
  'landed',
  'done',
  'parked',
  'interrupted',
  'failed',
  'blocked',
  'discarded',
]);
export type AgentStatus = z.infer<typeof agentStatusSchema>;

export const agentActionSchema = z.enum(['steer', 'stop', 'resume', 'land', 'discard']);
export type AgentAction = z.infer<typeof agentActionSchema>;

/** A file's content and mode, or null for no file. */
export const fileVersion = z.object({ oid: z.string(), mode: z.string() }).nullable();

/** A task that a thread gave to a specialist. */
export const agentTaskSchema = z.object({
  /** Also the id of the specialist's thread, once that has started. */
  id: z.string(),
  name: z.string(),
  role: z.string(),
  message: z.string(),
  /** The names of other tasks. */
  depends_on: z.array(z.string()).optional(),
  model: z.string().optional(),
  status: agentStatusSchema,
  /** Why it has that status. */
  reason: z.string().optional(),
  /** Whether its thread exists. */
  started: z.boolean().optional(),
  /** The folder of its copy, for as long as there is one. */
  copy: z.string().optional(),
  /** The messages that its thread has yet to get. */
  inbox: z.array(z.string()).optional(),
  answer: z.string().optional(),
  /** What it landed, or what its copy holds. Paths start at the top of the worktree. */
  files: z
    .array(z.object({ path: z.string(), before: fileVersion, after: fileVersion, ignored: z.boolean().optional() }))
    .optional(),
  /** Those of its latest landing. */
  checks: z.array(z.object({ command: z.string(), exit_code: z.int() })).optional(),
  tokens: z.int().optional(),
  /** The parent's model has been told how it ended. */
  heard: z.boolean().optional(),
  /** Its `files` are being written. */
  writing: z.boolean().optional(),
  /** What the user wants of it, for the process that runs it. */
  asked: z.object({ action: agentActionSchema, message: z.string().optional() }).optional(),
});
export type AgentTask = z.infer<typeof agentTaskSchema>;

/** The fields that change, and the names of those that go. */
export const agentChangeSchema = agentTaskSchema.partial().extend({
  id: z.string(),
  clear: z.array(z.string()).optional(),
});
