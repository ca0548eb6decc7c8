import * as z from 'zod';
import { codeRefSchema, invariantSchema } from './state.js';

// What a project remembers between its threads. Paths start at the top of the worktree.

export const ruleSchema = z.object(
  invariantSchema.pick({ id: true, description: true, rationale: true, check: true, protect: true, code_refs: true })
    .shape,
);
/** A rule of the user's, without what only a thread knows of it. */
export type Rule = z.infer<typeof ruleSchema>;

export const noteSchema = z.object({
  id: z.string(),
  text: z.string(),
  /** The code that it is about. */
  ref: codeRefSchema.optional(),
  /** Who last wrote its text. `team` is for one that comes from the repository's `.epiphany/notes.json`. */
  author: z.enum(['user', 'model', 'team']),
  /** The task of the specialist that wrote it, in that thread's turn. */
  specialist: z.string().optional(),
  thread_id: z.string().optional(),
  turn_id: z.string().optional(),
  created_at: z.string().optional(),
});
export type Note = z.infer<typeof noteSchema>;

export const recallHitSchema = z.object({
  /** Names the whole text that the excerpt is from. */
  id: z.string(),
  threadId: z.string(),
  turnId: z.string(),
  kind: z.enum(['request', 'answer', 'call', 'output']),
  /** When it was said, as ISO 8601. */
  at: z.string(),
  excerpt: z.string(),
  /** Where the excerpt starts in the whole text, and how long that is, in UTF-16 units. */
  offset: z.int(),
  length: z.int(),
});
export type RecallHit = z.infer<typeof recallHitSchema>;

export const listedRuleSchema = ruleSchema.extend({
  /** The widest of the places that have it. */
  scope: z.enum(['project', 'map', 'thread']),
  threadIds: z.array(z.string()).optional(),
  proposed: z.boolean().optional(),
});
export type ListedRule = z.infer<typeof listedRuleSchema>;
