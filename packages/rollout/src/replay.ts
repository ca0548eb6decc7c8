import {
  type AgentTask,
  clip,
  type EpiphanyThreadState,
  type Payload,
  type RolloutRecord,
  textOf,
  type ThreadSettings,
  type TokenCounts,
  type TurnKind,
} from '@epiphany/protocol';
import { applyDelta, carryChange, diffStates } from '@epiphany/state';
import { noteTask, tasksAfterRewinds } from './agents.js';
import { Conversation } from './conversation.js';
import { surviving, unfinishedRestore } from './surviving.js';
import { noteTouched, type TouchedFile } from './touched-files.js';

interface OpenTurn {
  id: string;
  kind: TurnKind;
  startedAt: string;
  /** The ids of the user's messages in this turn. */
  inputIds: string[];
  hasStateRecord: boolean;
}

/** What lists show of a thread. */
export interface ThreadHeader {
  meta: Payload<'session_meta'>;
  createdAt: string;
  settings: ThreadSettings;
  name: string | undefined;
  preview: string;
}

/** A thread as its records leave it. Live threads, resumed ones and stored reads all get theirs from `apply`. */
export interface ThreadView extends ThreadHeader {
  updatedAt: string;
  conversation: Conversation;
  /** Every file that the thread has changed. */
  touched: Map<string, TouchedFile>;
  /** The tasks that it has given to specialists, by id, oldest first. */
  agents: Map<string, AgentTask>;
  openTurn: OpenTurn | undefined;
  /** The commands whose end is not stored, by the ids of their items. */
  openCommands: Map<string, Payload<'command_started'> & { turnId: string }>;
  /** A rewind or a redo has yet to put its files back. */
  restoring: boolean;
  usage: { total: TokenCounts; last: TokenCounts };
  state: EpiphanyThreadState | undefined;
  /** The highest revision ever taken, which a thread keeps even when a rollback makes it plain. */
  lastRevision: number;
  /** The state as the model last heard of it, with the derived flags that it was told. */
  seen: { state: EpiphanyThreadState; flags: string[] } | undefined;
}

const PREVIEW_LENGTH = 500;

function countTokens(usage: Payload<'token_usage'>, before?: TokenCounts): TokenCounts {
  return {
    totalTokens: (before?.totalTokens ?? 0) + usage.input + usage.output,
    inputTokens: (before?.inputTokens ?? 0) + usage.input,
    cachedInputTokens: (before?.cachedInputTokens ?? 0) + (usage.cached ?? 0),
    cacheWriteInputTokens: (before?.cacheWriteInputTokens ?? 0) + (usage.cache_write ?? 0),
    outputTokens: (before?.outputTokens ?? 0) + usage.output,
    reasoningOutputTokens: (before?.reasoningOutputTokens ?? 0) + (usage.reasoning ?? 0),
  };
}

const atRevision = (state: EpiphanyThreadState, revision: number): EpiphanyThreadState =>
  state.revision === revision ? state : { ...state, revision };

export function headerOf(first: RolloutRecord | undefined): ThreadHeader {
  if (first?.type !== 'session_meta') throw new TypeError('A rollout starts with its session_meta record.');
  return { meta: first.payload, createdAt: first.timestamp, settings: {}, name: undefined, preview: '' };
}

export function applyToHeader(header: ThreadHeader, record: RolloutRecord): void {
  if (record.type === 'settings') header.settings = record.payload;
  else if (record.type === 'thread_name') header.name = record.payload.name;
  else if (record.type === 'turn_started' && record.payload.input) {
    header.preview ||= clip(textOf(record.payload.input), PREVIEW_LENGTH);
  }
}

function applyPatchRecord(view: ThreadView, { revision, delta, seen }: Payload<'epiphany_patch'>): void {
  const before = view.state;
  view.state = atRevision(delta ? applyDelta(before, delta) : (before ?? { revision }), revision);
  view.lastRevision = Math.max(view.lastRevision, revision);
  if (seen && view.seen) view.seen.state = carryChange(view.seen.state, before, view.state);
}

/** Moves a view on by one record of a history that has no branches (see `surviving`). */
export function apply(view: ThreadView, record: RolloutRecord): void {
  const { conversation } = view;
  view.updatedAt = record.timestamp;
  applyToHeader(view, record);
  switch (record.type) {
    case 'turn_started': {
      const { turn_id: id, kind, input } = record.payload;
      conversation.deliver();
      view.restoring = false;
      if (input) conversation.waiting.push(input);
      view.openTurn = {
        id,
        kind,
        startedAt: record.timestamp,
        inputIds: input ? [input.id] : [],
        hasStateRecord: false,
      };
      return;
    }
    case 'steer':
      conversation.waiting.push(record.payload.input);
      view.openTurn?.inputIds.push(record.payload.input.id);
      return;
    case 'prompt': {
      const { context = [], state_flags: flags } = record.payload;
      for (const item of context) conversation.add(item);
      conversation.deliver();
      if (flags && view.state) view.seen = { state: view.state, flags };
      return;
    }
    case 'history':
      // The model only speaks after its prompt, even if that record was damaged.
      if (!view.openTurn || conversation.waiting[0]?.id === view.openTurn.inputIds[0]) conversation.deliver();
      conversation.add(record.payload);
      return;
    case 'token_usage':
      view.usage = { total: countTokens(record.payload, view.usage.total), last: countTokens(record.payload) };
      conversation.count(record.payload);
      return;
    case 'agent_task':
      noteTask(view.agents, record.payload);
      if (record.payload.spent)
        view.usage = { ...view.usage, total: countTokens(record.payload.spent, view.usage.total) };
      return;
    case 'compacted':
      conversation.compact(record.payload);
      view.seen = undefined;
      return;
    case 'outputs_replaced':
      conversation.replaceOutputs(record.payload);
      return;
    case 'file_changes': {
      const root = record.payload.root ?? view.settings.cwd ?? view.meta.cwd;
      noteTouched(view.touched, record.payload, { root, timestamp: record.timestamp, turnId: view.openTurn?.id ?? '' });
      return;
    }
    case 'input_refused':
      conversation.withdraw(record.payload.ids);
      return;
    case 'turn_completed':
      conversation.deliver();
      view.openTurn = undefined;
      return;
    case 'epiphany_patch':
      applyPatchRecord(view, record.payload);
      return;
    case 'epiphany_state': {
      const { revision, state } = record.payload;
      if (view.openTurn) view.openTurn.hasStateRecord = true;
      view.lastRevision = Math.max(view.lastRevision, revision);
      // The whole state mends whatever a damaged patch lost. An equal one would only undo the sharing with `seen`.
      if (state && (view.state?.revision !== revision || diffStates(view.state, state))) view.state = state;
      return;
    }
    case 'revision':
      view.lastRevision = Math.max(view.lastRevision, record.payload.revision);
      view.state &&= atRevision(view.state, record.payload.revision);
      return;
    case 'files_restored':
      view.restoring = false;
      return;
    case 'command_started':
      view.openCommands.set(record.payload.id, { ...record.payload, turnId: view.openTurn?.id ?? '' });
      return;
    case 'item':
      view.openCommands.delete(record.payload.id);
      return;
    case 'command_ended':
      view.openCommands.delete(record.payload.item.id);
      return;
    case 'session_meta':
    case 'settings':
    case 'thread_name':
    case 'host_message':
    case 'item_placed':
    case 'map_synced':
    case 'rolled_back':
    case 'rollback_undone':
      return;
  }
}

/** The thread that a rollout's records describe. */
export function replay(records: readonly RolloutRecord[]): ThreadView {
  const header = headerOf(records[0]);
  const none = countTokens({ input: 0, output: 0 });
  const view: ThreadView = {
    ...header,
    updatedAt: header.createdAt,
    conversation: new Conversation(),
    touched: new Map(),
    agents: new Map(),
    openTurn: undefined,
    openCommands: new Map(),
    restoring: false,
    usage: { total: none, last: none },
    state: undefined,
    lastRevision: header.meta.last_revision ?? 0,
    seen: undefined,
  };
  const standing = surviving(records).records;
  for (const record of standing) apply(view, record);
  view.updatedAt = records.at(-1)?.timestamp ?? view.updatedAt;
  view.restoring = unfinishedRestore(records) !== undefined;
  view.agents = tasksAfterRewinds(records, standing);
  return view;
}

/** The state that survives the rollout's rollbacks, which need not be the last one in the file. */
export function latestEpiphanyStateFromRolloutItems(
  records: readonly RolloutRecord[],
): EpiphanyThreadState | undefined {
  return replay(records).state;
}

/** The state as it was until the next revision was taken; null if the thread was plain then. */
export function stateAtRevision(
  records: readonly RolloutRecord[],
  revision: number,
): EpiphanyThreadState | null | undefined {
  const revisionOf = ({ payload }: RolloutRecord): number | undefined =>
    'revision' in payload ? payload.revision : undefined;
  const taken = records.findIndex((record) => revisionOf(record) === revision);
  if (taken < 0) return undefined;
  const next = records.findIndex((record, index) => index > taken && (revisionOf(record) ?? revision) !== revision);
  return latestEpiphanyStateFromRolloutItems(next < 0 ? records : records.slice(0, next)) ?? null;
}
