import {
  evidenceSchema,
  retrievalSchema,
  rewindReportSchema,
  symbolAnswerSchema,
  threadStateSchema,
  timelineEntrySchema,
  turnDiffSchema,
} from '@epiphany/protocol';
import * as z from 'zod';
import { experimental, request } from '../entry.js';
import {
  check,
  empty,
  ofThread,
  optionalFlag,
  optionalText,
  page,
  paging,
  runningChecks,
  searchQuery,
  symbolQuery,
  thread,
  threadOnly,
} from '../shapes.js';
import { rewoundThread } from './thread.js';

export const epiphanyMethods = experimental({
  'thread/epiphany/read': request(
    () => ofThread({ revision: z.int().min(0).nullish() }),
    () => z.object({ epiphanyState: threadStateSchema.nullable() }),
  ),
  /** Gives a plain thread its first state, and leaves an active one as it is. */
  'thread/epiphany/activate': request(threadOnly, () => z.object({ epiphanyState: threadStateSchema.nullable() })),
  'thread/epiphany/update': request(
    // The state's own rules validate a patch, so that every way in gives the same messages.
    () => ofThread({ patch: z.unknown(), expectedRevision: z.int().min(0).nullish(), overrule: optionalFlag() }),
    () =>
      z.object({
        revision: z.int(),
        changedFields: z.array(z.string()),
        epiphanyState: threadStateSchema,
        warnings: z.array(z.string()),
      }),
  ),
  'thread/epiphany/retrieve': request(
    () => ofThread(searchQuery()),
    () => retrievalSchema,
  ),
  'thread/epiphany/symbols': request(
    () => ofThread(symbolQuery()),
    () => symbolAnswerSchema,
  ),
  'thread/epiphany/check': request(
    () => ofThread(check()),
    () => z.object({ evidence: evidenceSchema }),
  ),
  /** Takes the params with which the check was asked for. That request then fails with `interrupted`. */
  'thread/epiphany/stopCheck': request(() => ofThread(check()), empty),
  /** Reverses one revision of the user's, as a new one. */
  'thread/epiphany/takeBack': request(
    () => ofThread({ revision: z.int().min(1) }),
    () => z.object({ revision: z.int() }),
  ),
  'thread/epiphany/promote': request(
    () =>
      ofThread({
        observationId: z.string(),
        evidenceId: optionalText(),
        patch: z.unknown().optional(),
        overrule: optionalFlag(),
      }),
    () =>
      z.object({
        accepted: z.boolean(),
        reasons: z.array(z.string()),
        /** The checks that speak against it. With `overrule`, they do not stop it. */
        evidence: z.array(evidenceSchema).optional(),
        revision: z.int().optional(),
      }),
  ),
  /** The block, exactly as the model would get it now. */
  'thread/epiphany/prompt': request(threadOnly, () => z.object({ prompt: z.string().nullable() })),
  /** Newest first. */
  'thread/epiphany/timeline': request(
    () => ofThread({ ...paging(), withRewinds: optionalFlag() }),
    () => page(timelineEntrySchema),
  ),
  /** The file changes of one turn or, with no `turnId`, of the whole thread. */
  'thread/epiphany/diff': request(
    () => ofThread({ turnId: optionalText() }),
    () => turnDiffSchema,
  ),
  /** What a rollback or a revert with `restoreFiles` and `keepRules` would do; or, with `redo`, a redo. */
  'thread/epiphany/previewRewind': request(
    () =>
      ofThread({
        numTurns: z.int().min(1).nullish(),
        beforeTurnId: optionalText(),
        includeUncertain: optionalFlag(),
        redo: optionalFlag(),
      }),
    () =>
      rewindReportSchema.extend({
        turns: z.array(z.object({ id: z.string(), request: z.string() })),
        changedFields: z.array(z.string()),
        /** The last one was cut short, and this one only finishes its files. */
        unfinished: z.literal(true).optional(),
      }),
  ),
  /** Takes back the latest rewind (conversation, state and files), if no turn has run since. */
  'thread/epiphany/redo': request(threadOnly, rewoundThread),
  /** Merges what the thread learned into its workspace's map. With any conflict, nothing is written. */
  'thread/epiphany/saveMap': request(threadOnly, () =>
    z.object({
      changed: z.boolean(),
      /** `ours` is the thread's value and `theirs` the file's. The field `record` stands for the whole record. */
      conflicts: z.array(
        z.object({ id: z.string(), field: z.string(), ours: z.unknown().optional(), theirs: z.unknown().optional() }),
      ),
    }),
  ),
  /** What a check printed. */
  'thread/epiphany/output': request(
    () => ofThread({ evidenceId: z.string() }),
    () => z.object({ output: z.string().nullable() }),
  ),
  /** Loads a thread and subscribes to it, without taking its lock. `held` says that another process runs its turns. */
  'thread/epiphany/follow': request(threadOnly, () =>
    z.object({ thread: thread(), held: z.boolean(), runningChecks: runningChecks() }),
  ),
});
