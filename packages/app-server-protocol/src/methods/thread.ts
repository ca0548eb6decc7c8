import {
  approvalPolicySchema,
  rewindReportSchema,
  sandboxModeSchema,
  sandboxPolicySchema,
  threadItemSchema,
  turnSchema,
} from '@epiphany/protocol';
import * as z from 'zod';
import { once, request } from '../entry.js';
import {
  collaborationMode,
  empty,
  ofThread,
  optionalFlag,
  optionalText,
  page,
  paging,
  personality,
  sortDirection,
  thread,
  threadOnly,
  threadResult,
  threadSource,
} from '../shapes.js';

const settings = once(() => ({
  model: optionalText(),
  modelProvider: optionalText(),
  cwd: optionalText(),
  approvalPolicy: approvalPolicySchema.nullish(),
  sandbox: sandboxModeSchema.nullish(),
  /** A sandbox by the name of one of Codex's profiles, such as `:read-only`. */
  permissions: optionalText(),
  /** Overrides of `config.toml`, by dotted key. */
  config: z.record(z.string(), z.unknown()).nullish(),
  baseInstructions: optionalText(),
  developerInstructions: optionalText(),
  personality: personality(),
  ephemeral: optionalFlag(),
}));

const loadedThread = once(() =>
  z.object({
    thread: thread(),
    model: z.string(),
    modelProvider: z.string(),
    reasoningEffort: optionalText(),
    cwd: z.string(),
    approvalPolicy: approvalPolicySchema,
    approvalsReviewer: z.literal('user'),
    /** As it was chosen. Plan mode is read-only whatever this says. */
    sandbox: sandboxPolicySchema,
    collaborationMode: collaborationMode(),
    /** With `excludeTurns`: where paging backwards starts. */
    turnsBackwardsCursor: optionalText(),
    itemsBackwardsCursor: optionalText(),
  }),
);

const itemsView = () => z.enum(['notLoaded', 'summary', 'full']);

const rewindOptions = () => ({
  /** Also undoes the file changes of the dropped turns. */
  restoreFiles: optionalFlag(),
  /** With `restoreFiles`: also the changes during a command that it is not known to have made. */
  includeUncertain: optionalFlag(),
  /** Keeps all that the user wrote in the state: rules, mode, objective, subgoals, nodes. */
  keepRules: optionalFlag(),
  /** A preview's `planId`. If the rewind would now do anything else, it is refused with `previewOutdated`. */
  expectedPlanId: optionalText(),
  /** Leaves the turns out of a rollback's result, as they always are of a revert's. */
  excludeTurns: optionalFlag(),
});
export const rewoundThread = once(() =>
  rewindReportSchema.extend({
    thread: thread(),
    turnsBackwardsCursor: optionalText(),
    itemsBackwardsCursor: optionalText(),
  }),
);

export const threadMethods = {
  'thread/start': request(
    () =>
      z.object({
        ...settings(),
        /** Starts with no state, even where the workspace has a map. */
        plain: optionalFlag(),
        source: threadSource().nullish(),
        /** Needs `experimentalApi`, and is then ignored. */
        dynamicTools: z.array(z.unknown()).nullish(),
      }),
    loadedThread,
  ),
  'thread/resume': request(
    () =>
      ofThread({
        ...settings(),
        excludeTurns: optionalFlag(),
        /** A person takes it up, so that lists count it among the `cli` threads even if `exec` made it. */
        attended: optionalFlag(),
      }),
    loadedThread,
  ),
  'thread/fork': request(
    () =>
      ofThread({
        ...settings(),
        excludeTurns: optionalFlag(),
        /** Forks from just after this turn. */
        lastTurnId: optionalText(),
        /** Forks from just before this turn. */
        beforeTurnId: optionalText(),
      }),
    loadedThread,
  ),
  'thread/read': request(() => ofThread({ includeTurns: optionalFlag() }), threadResult),
  'thread/list': request(
    () =>
      z.object({
        ...paging(),
        archived: optionalFlag(),
        cwd: z.union([z.string(), z.array(z.string())]).nullish(),
        /** With `cwd`: also the threads of the other folders of its worktree. */
        wholeWorktree: optionalFlag(),
        searchTerm: optionalText(),
        sortKey: z.enum(['created_at', 'updated_at', 'recency_at', 'section_position']).nullish(),
        sortDirection: sortDirection(),
        /** Empty for threads of every source. */
        sourceKinds: z.array(z.string()).nullish(),
        /** Specialists' threads are listed only for one of these two, or for a kind that starts with `subAgent`. */
        parentThreadId: optionalText(),
        ancestorThreadId: optionalText(),
        /** Threads are in no section and attached to none, so either of these lists nothing. */
        sectionId: optionalText(),
        attachedToThreadId: optionalText(),
      }),
    () => page(thread()),
  ),
  'thread/loaded/list': request(empty, () => page(z.string())),
  'thread/turns/list': request(
    () =>
      ofThread({
        ...paging(),
        sortDirection: sortDirection(),
        itemsView: itemsView().nullish(),
      }),
    () => page(turnSchema.extend({ itemsView: itemsView().optional() })),
  ),
  'thread/items/list': request(
    () => ofThread({ ...paging(), sortDirection: sortDirection(), turnId: optionalText() }),
    () => page(z.object({ turnId: z.string(), item: threadItemSchema })),
  ),
  'thread/name/set': request(() => ofThread({ name: z.string() }), empty),
  'thread/archive': request(threadOnly, empty),
  'thread/delete': request(threadOnly, empty),
  'thread/unarchive': request(threadOnly, threadResult),
  'thread/unsubscribe': request(threadOnly, () =>
    z.object({ status: z.enum(['notLoaded', 'notSubscribed', 'unsubscribed']) }),
  ),
  'thread/rollback': request(() => ofThread({ numTurns: z.int().min(1), ...rewindOptions() }), rewoundThread),
  'thread/revert': request(() => ofThread({ beforeTurnId: z.string(), ...rewindOptions() }), rewoundThread),
  /** `focus` is what the summary is to keep above all. */
  'thread/compact/start': request(() => ofThread({ focus: z.string().max(10_000).nullish() }), empty),
};
