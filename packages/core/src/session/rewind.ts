import { EpiphanyError, type EpiphanyThreadState, type RewindReport } from '@epiphany/protocol';
import { clip, type RolloutEntry, type RolloutRecord } from '@epiphany/protocol/internal';
import { changedFields, diffStates } from '@epiphany/state';
import { keepRules } from '@epiphany/state/internal';
import type { FileDelta, RestorePlan } from '@epiphany/workspace';
import { textOf } from '../rollout/conversation.js';
import { replay, type ThreadView } from '../rollout/replay.js';
import { indexOfTurn, surviving } from '../rollout/surviving.js';
import { stamp } from '../rollout/thread-log.js';
import { fileDeltasOf } from '../rollout/timeline.js';
import { revisionEntry } from '../state/entries.js';
import { messageOf } from '../store/files.js';
import type { Session } from './session.js';

/** How far to go back: by a number of user turns, or to just before a turn. */
export interface RewindTarget {
  numTurns?: number | null;
  beforeTurnId?: string | null;
}

export interface RewindOptions {
  restoreFiles?: boolean | null;
  keepRules?: boolean | null;
}

export interface RewindPreview extends RewindReport {
  turns: { id: string; request: string }[];
  changedFields: string[];
}

type Plan = Pick<RestorePlan, 'restore' | 'skipped'> & { failure?: string };

function firstDropped(records: readonly RolloutRecord[], { numTurns, beforeTurnId }: RewindTarget): string {
  if (beforeTurnId) {
    if (indexOfTurn(records, beforeTurnId) >= 0) return beforeTurnId;
    throw new EpiphanyError('turnNotFound', `This thread has no turn ${beforeTurnId}.`);
  }
  const turns = records.flatMap(({ type, payload }) =>
    type === 'turn_started' && payload.kind === 'user' ? [payload.turn_id] : [],
  );
  // As in Codex, asking for more turns than there are drops them all.
  const first = turns[Math.max(0, turns.length - (numTurns ?? 1))];
  if (first) return first;
  throw new EpiphanyError('turnNotFound', 'This thread has no turn to take back.');
}

/** If any part of the way back is unknown, no file is touched: half a restore could leave code that never was. */
async function planFiles(session: Session, deltas: readonly FileDelta[], failure?: string): Promise<Plan> {
  const untouched = (reason: string): Plan => ({
    restore: [],
    skipped: [...new Set(deltas.map(({ path }) => path))].map((path) => ({ path, reason })),
    failure: `No file was restored: ${reason}`,
  });
  if (failure) return untouched(`a snapshot failed (${failure})`);
  if (deltas.length === 0) return { restore: [], skipped: [] };
  return session.workspace.snapshots.planRestore(deltas).catch((error: unknown) => untouched(messageOf(error)));
}

function planDropped(session: Session, dropped: readonly RolloutRecord[]): Promise<Plan> {
  const failure = dropped.flatMap(({ type, payload }) => (type === 'file_changes' ? (payload.failure ?? []) : []))[0];
  return planFiles(session, fileDeltasOf(dropped), failure);
}

const reportOf = ({ restore, skipped }: Plan): RewindReport => ({
  restoredPaths: restore.map(({ path }) => path),
  skippedPaths: skipped.map(({ path }) => path),
  skipReasons: Object.fromEntries(skipped.map(({ path, reason }) => [path, reason])),
});

/** The rollout names the files first, so that a crash in the middle of this leaves a way back. */
async function restore(session: Session, plan: Plan): Promise<RewindReport> {
  if (plan.failure) session.warn(plan.failure);
  if (plan.restore.length === 0) return reportOf(plan);
  try {
    await session.workspace.snapshots.restore(plan);
    return reportOf(plan);
  } catch (error) {
    const failed = await planFiles(session, plan.restore, messageOf(error));
    return restore(session, { ...failed, skipped: [...failed.skipped, ...plan.skipped] });
  } finally {
    session.workspace.wrote(plan.restore.map(({ path }) => path));
  }
}

/** A thread that has never had a state has no revisions to use up. */
const nextRevision = ({ lastRevision }: ThreadView): number => (lastRevision > 0 ? lastRevision + 1 : 0);

function keptRules(before: EpiphanyThreadState | undefined, after: ThreadView): RolloutEntry[] {
  const kept = before && keepRules(before, after.state);
  if (!kept || !diffStates(after.state, kept)) return [];
  const { type, payload } = revisionEntry(after, kept, { origin: 'user' });
  return [{ type, payload: { ...payload, kept_rules: true } }];
}

/** What a rewind with both options would do. */
export async function previewRewind(session: Session, target: RewindTarget): Promise<RewindPreview> {
  await session.log.catchUp();
  const { records } = surviving(session.log.rollout.readAll());
  const dropped = records.splice(indexOfTurn(records, firstDropped(records, target)));
  const { state } = session.view;
  const earlier = state && keepRules(state, replay(records).state);
  const delta = state && diffStates(state, earlier ?? { revision: 0 });
  const turns = dropped.flatMap(({ type, payload }) =>
    type === 'turn_started' && payload.input
      ? [{ id: payload.turn_id, request: clip(textOf(payload.input), 500) }]
      : [],
  );
  return { turns, changedFields: delta ? changedFields(delta) : [], ...reportOf(await planDropped(session, dropped)) };
}

/** Returns the thread to the moment just before a turn began: conversation, state and, if asked, files. */
export function rewind(session: Session, target: RewindTarget, options: RewindOptions = {}): Promise<RewindReport> {
  return session.exclusively(async () => {
    let plan: Plan = { restore: [], skipped: [] };
    await session.log.transact(
      async (view) => {
        const all = session.log.rollout.readAll();
        const { records } = surviving(all);
        const turnId = firstDropped(records, target);
        if (options.restoreFiles) plan = await planDropped(session, records.slice(indexOfTurn(records, turnId)));
        const restored = plan.restore.length > 0 ? plan.restore : undefined;
        const entry: RolloutEntry = {
          type: 'rolled_back',
          payload: { before_turn_id: turnId, revision: nextRevision(view), restored },
        };
        return options.keepRules ? [entry, ...keptRules(view.state, replay([...all, ...stamp([entry])]))] : [entry];
      },
      { durable: true },
    );
    return restore(session, plan);
  });
}

/** Takes back the latest rewind. Updates that were made since stay. */
export function redo(session: Session): Promise<RewindReport> {
  return session.exclusively(async () => {
    let plan: Plan = { restore: [], skipped: [] };
    await session.log.transact(
      async (view) => {
        const { undoable } = surviving(session.log.rollout.readAll());
        if (!undoable)
          throw new EpiphanyError(
            'notFound',
            'There is no rewind to take back: none was made, or a turn has run since.',
          );
        plan = await planFiles(session, undoable.restored ?? []);
        return [{ type: 'rollback_undone', payload: { revision: nextRevision(view) } }];
      },
      { durable: true },
    );
    return restore(session, plan);
  });
}
