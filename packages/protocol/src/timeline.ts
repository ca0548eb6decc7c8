import * as z from 'zod';
import { finishSchema } from './finish.js';
import { fileChangeSchema, turnSchema } from './items.js';
import { changeSchema, evidenceSchema, originSchema } from './state.js';

const revisionEntrySchema = z.object({
  revision: z.int(),
  source: originSchema,
  changedFields: z.array(z.string()),
  /** Unix seconds. */
  at: z.int(),
});

/** What a rewind did not take back: paths, each with its reason, and what else it had to say. */
export const leftoversSchema = z.object({ paths: z.record(z.string(), z.string()), remarks: z.array(z.string()) });

/** One step of a thread's past: a turn, or (with `turnId: null`) the updates made between two turns, or another agent's turn. */
export const timelineEntrySchema = z.object({
  turnId: z.string().nullable(),
  kind: z.enum(['user', 'compaction', 'review', 'update', 'rewind']),
  status: turnSchema.shape.status,
  /** Unix seconds. */
  at: z.int(),
  /** The user's request and steers, clipped. */
  requests: z.array(z.string()),
  files: z.array(z.object({ path: z.string(), change: changeSchema })),
  /** Changed while a command ran, by it or by someone else. */
  uncertainFiles: z.array(z.object({ path: z.string(), change: changeSchema })).optional(),
  revisions: z.array(revisionEntrySchema),
  checks: z.array(evidenceSchema),
  /** Why the turn failed. */
  error: z.string().optional(),
  finish: finishSchema.optional(),
  /** Of a rewind, whose `requests` are those that it dropped. `redos` is how many redos take it back, while any can. */
  rewind: z
    .object({ beforeTurnId: z.string(), redos: z.int().nullable(), left: leftoversSchema.optional() })
    .optional(),
});
export type TimelineEntry = z.infer<typeof timelineEntrySchema>;

export const turnDiffSchema = z.object({
  changes: z.array(fileChangeSchema),
  /** Changed while a command ran, by it or by someone else. */
  uncertainPaths: z.array(z.string()).optional(),
});

/** What a rewind did to the files, or would do. Paths are relative to the workspace, or absolute outside its project. */
export const rewindReportSchema = z.object({
  restoredPaths: z.array(z.string()),
  skippedPaths: z.array(z.string()),
  /** Why each skipped path was left alone. */
  skipReasons: z.record(z.string(), z.string()),
  /** What the rewind cannot know or do, such as what a command changed before a crash. */
  warnings: z.array(z.string()),
  /** Why files outside the project may have changed too. It leaves the rewind `complete`. */
  beyondProject: z.string().optional(),
  /** The skipped paths that `includeUncertain` would take back. */
  uncertainPaths: z.array(z.string()),
  /** False if anything that the turns changed, or may have changed, stays. */
  complete: z.boolean(),
  /** Stands for the turns and the files. Given back as `expectedPlanId`, it makes sure that nothing else happens. */
  planId: z.string(),
});
export type RewindReport = z.infer<typeof rewindReportSchema>;
