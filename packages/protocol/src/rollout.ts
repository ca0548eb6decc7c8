import * as z from 'zod';
import { agentChangeSchema, fileVersion } from './agents.js';
import { finishSchema } from './finish.js';
import { contextItemSchema, historyItemSchema, userItemSchema } from './history.js';
import { threadItemSchema, turnErrorSchema } from './items.js';
import { approvalPolicySchema, sandboxPolicySchema } from './policy.js';
import { stateDeltaSchema } from './state-delta.js';
import { originSchema, threadStateSchema } from './state.js';
import { leftoversSchema } from './timeline.js';

export const ROLLOUT_FORMAT_VERSION = 1;

const fileDeltas = z.array(
  z.object({
    path: z.string(),
    before: fileVersion,
    after: fileVersion,
    unrestorable: z.string().optional(),
    uncertain: z.string().optional(),
    unkept: z.string().optional(),
    outside: z.boolean().optional(),
    ignored: z.boolean().optional(),
    folders: z.int().optional(),
  }),
);
const gitPosition = z.object({
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  stashes: z.array(z.string()),
  operation: z.string().optional(),
  logged: z.int(),
});
const gitMove = z.object({
  top: z.string(),
  from: gitPosition,
  to: gitPosition,
  commits: z.array(z.string()),
  checkedOut: z.boolean(),
  deleted: z.array(z.object({ ref: z.string(), oid: z.string() })).optional(),
});
/** What paths are relative to: the worktree's top. A record without it means the thread's folder. */
const root = z.string().optional();
/** The files that a rewind or a redo puts back. With `pending`, that is done only once `files_restored` follows. */
const restoring = { restored: fileDeltas.optional(), root, pending: z.boolean().optional() };

const tokens = z.object({
  input: z.int(),
  output: z.int(),
  cached: z.int().optional(),
  cache_write: z.int().optional(),
  reasoning: z.int().optional(),
});

/** The payload of each type of rollout record. */
export const rolloutPayloads = {
  session_meta: z.object({
    format_version: z.int(),
    id: z.string(),
    cwd: z.string(),
    /** What made the thread, such as `cli`, `exec` or `workspace`. */
    source: z.string(),
    /** The id of its project. Without it, the state's paths start at the thread's own folder, as in the first release. */
    project: z.string().optional(),
    /** It was asked to have no state, so the project's rules do not give it one. */
    plain: z.boolean().optional(),
    forked_from_id: z.string().optional(),
    /** Present on a specialist's thread. */
    agent: z.object({ parent_id: z.string(), name: z.string(), role: z.string() }).optional(),
    /** A fork's revisions go on from here. */
    last_revision: z.int().optional(),
  }),
  /** All that a client chose for the thread. What it did not choose follows the config. */
  settings: z.object({
    cwd: z.string().optional(),
    model: z.string().optional(),
    model_provider: z.string().optional(),
    effort: z.string().optional(),
    summary: z.string().optional(),
    approval_policy: approvalPolicySchema.optional(),
    sandbox_policy: sandboxPolicySchema.optional(),
    base_instructions: z.string().optional(),
    developer_instructions: z.string().optional(),
    collaboration_instructions: z.string().optional(),
    plan_mode: z.boolean().optional(),
    /** A person has taken up this thread of `exec`'s. */
    attended: z.boolean().optional(),
    personality: z.string().optional(),
    profile: z.string().optional(),
  }),
  thread_name: z.object({ name: z.string() }),
  /** What was said in a conversation of another agent's. Only recall reads it. */
  host_message: z.object({ turn_id: z.string(), kind: z.enum(['request', 'answer']), text: z.string() }),

  turn_started: z.object({
    turn_id: z.string(),
    kind: z.enum(['user', 'compaction', 'review']),
    input: userItemSchema.optional(),
  }),
  steer: z.object({ input: userItemSchema }),
  /** Before a model request: this context joins the history, and then all input that was waiting. */
  prompt: z.object({
    context: z.array(contextItemSchema).optional(),
    /** Present if the context brings the model up to date with the state: the derived flags that it now knows. */
    state_flags: z.array(z.string()).optional(),
  }),
  history: historyItemSchema,
  /** An item that clients see and the model does not. */
  item: threadItemSchema,
  /** The item that is stored next had begun before this other one, and stands before it. */
  item_placed: z.object({ id: z.string(), before: z.string() }),
  /** A command's item, until an `item` or a `command_ended` with its id takes its place. */
  command_started: z.object({ id: z.string(), command: z.string(), cwd: z.string() }),
  /** The end of a command that outlived its turn. */
  command_ended: z.object({ turn_id: z.string(), item: threadItemSchema }),
  token_usage: tokens,
  /** A change to a specialist's task. What it has `spent` since counts towards this thread's usage. No rewind drops it. */
  agent_task: agentChangeSchema.extend({ spent: tokens.optional() }),
  /** The history becomes the kept user messages, the summary and the kept calls; the requeued messages wait to be sent again. */
  compacted: z.object({
    kept_ids: z.array(z.string()),
    summary: contextItemSchema,
    requeued_ids: z.array(z.string()),
    /** The calls that stay with their outputs, counted back from the latest, which is 0. */
    kept_calls: z.array(z.int()).optional(),
  }),
  /** In the model's history, each of these outputs becomes one line. `id` is that of its text. */
  outputs_replaced: z.object({ outputs: z.array(z.object({ call_id: z.string(), id: z.string(), line: z.string() })) }),
  /** These messages can never fit the model's window, and leave its history. Clients still see them. */
  input_refused: z.object({ ids: z.array(z.string()) }),
  /** What the thread did to the files, or why that is not known. */
  file_changes: z.object({
    changes: fileDeltas,
    root,
    failure: z.string().optional(),
    /** Why only the paths that the command names were watched. */
    unseen: z.string().optional(),
    /** The folders that are not kept, if nothing told what the command wrote in them. */
    unwatched: z.array(z.string()).optional(),
    /** Why files outside the project may have changed too. */
    beyond: z.string().optional(),
    /** An edit tool made the changes. */
    edit: z.boolean().optional(),
    git: z.array(gitMove).optional(),
    /** Where git stood after these changes. */
    head: gitPosition.optional(),
    /** A command or a patch is at work from here on. If the turn has no later such record, it was cut short. */
    ongoing: z.boolean().optional(),
  }),
  turn_completed: z.object({
    status: z.enum(['completed', 'interrupted', 'failed']),
    error: turnErrorSchema.optional(),
    finish: finishSchema.optional(),
  }),

  epiphany_patch: z.object({
    revision: z.int(),
    origin: originSchema,
    delta: stateDeltaSchema.optional(),
    /** New observations and evidence that did not fit the state's bound. */
    overflow: z.unknown().optional(),
    /** The thread's model made this change or saw it happen, and need not be told. */
    seen: z.boolean().optional(),
    /** This put what the user wrote back after a rollback, and goes if that is undone. */
    kept_rules: z.boolean().optional(),
  }),
  epiphany_state: z.object({ revision: z.int(), state: threadStateSchema.optional() }),
  /** Here the state was loaded from the workspace's map, or saved to it: the base of the next merge. */
  map_synced: z.object({
    /** What turns the state's map into the file's, where the thread kept changes of its own. */
    to_file: stateDeltaSchema.optional(),
  }),

  rolled_back: z.object({
    before_turn_id: z.string(),
    revision: z.int(),
    ...restoring,
    left: leftoversSchema.optional(),
  }),
  rollback_undone: z.object({ revision: z.int(), ...restoring }),
  files_restored: z.object({}),
  /** In a fork: the revision that a rollback of its parent took. */
  revision: z.object({ revision: z.int() }),
};

export type RecordType = keyof typeof rolloutPayloads;
export type Payload<T extends RecordType> = z.infer<(typeof rolloutPayloads)[T]>;
/** A record that has yet to be written. */
export type RolloutEntry = { [T in RecordType]: { type: T; payload: Payload<T> } }[RecordType];
export type RolloutRecord = RolloutEntry & { timestamp: string };
export type ThreadSettings = Payload<'settings'>;
export type TurnKind = Payload<'turn_started'>['kind'];
