import { EpiphanyError, type EpiphanyThreadState, type RewindReport } from '@epiphany/protocol';
import { clip, type RolloutEntry, type RolloutRecord, textOf } from '@epiphany/protocol/internal';
import { changedFields, diffStates, dropDangling, keepRules } from '@epiphany/state/internal';
import { replay, type ThreadView } from '../rollout/replay.js';
import { requireIndexOfTurn, surviving } from '../rollout/surviving.js';
import { stamp } from '../rollout/thread-log.js';
import { bookkeeping, revisionEntry } from '../state/entries.js';
import { NO_FILES, planDropped, planFiles, reportOf, restoreFiles } from './restore-files.js';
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

function firstDropped(records: readonly RolloutRecord[], { numTurns, beforeTurnId }: RewindTarget): string {
  if (beforeTurnId) return beforeTurnId;
  const turns = records.flatMap(({ type, payload }) =>
    type === 'turn_started' && payload.kind === 'user' ? [payload.turn_id] : [],
  );
  // As in Codex, asking for more turns than there are drops them all.
  const first = turns[Math.max(0, turns.length - (numTurns ?? 1))];
  if (first) return first;
  throw new EpiphanyError('turnNotFound', 'This thread has no turn to take back.');
}

/** Where a rewind cuts the thread: the records that go, and the state that the others leave. */
function cutAt(
  all: readonly RolloutRecord[],
  target: RewindTarget,
): { turnId: string; dropped: RolloutRecord[]; earlier: EpiphanyThreadState | undefined } {
  const { records } = surviving(all);
  const turnId = firstDropped(records, target);
  const dropped = records.splice(requireIndexOfTurn(records, turnId));
  return { turnId, dropped, earlier: replay(records).state };
}

/** A thread that has never had a state has no revisions to use up. */
const nextRevision = ({ lastRevision }: ThreadView): number => (lastRevision > 0 ? lastRevision + 1 : 0);

function keptRules(view: ThreadView, earlier: EpiphanyThreadState | undefined): RolloutEntry[] {
  const kept = view.state && keepRules(view.state, earlier);
  if (!kept || !diffStates(earlier, kept)) return [];
  const rewound = { state: earlier, lastRevision: nextRevision(view), openTurn: undefined };
  const { type, payload } = revisionEntry(rewound, kept, { origin: 'user' });
  return [{ type, payload: { ...payload, kept_rules: true } }];
}

/** What a rewind with both options would do. */
export async function previewRewind(session: Session, target: RewindTarget): Promise<RewindPreview> {
  await session.log.catchUp();
  const { dropped, earlier } = cutAt(session.log.rollout.readAll(), target);
  const { state } = session.view;
  const delta = state && diffStates(state, keepRules(state, earlier) ?? { revision: 0 });
  const turns = dropped.flatMap(({ type, payload }) =>
    type === 'turn_started' && payload.input
      ? [{ id: payload.turn_id, request: clip(textOf(payload.input), 500) }]
      : [],
  );
  const plan = await planDropped(session, dropped, { startedPlain: !earlier });
  return { turns, changedFields: changedFields(delta), ...reportOf(plan) };
}

/** Returns the thread to the moment just before a turn began: conversation, state and, if asked, files. */
export function rewind(session: Session, target: RewindTarget, options: RewindOptions = {}): Promise<RewindReport> {
  return session.runner.exclusively(async () => {
    let plan = NO_FILES;
    // The rollout names the files before they change, so that a crash in between leaves a way back.
    await session.log.transact(
      async (view) => {
        const { turnId, dropped, earlier } = cutAt(session.log.rollout.readAll(), target);
        if (options.restoreFiles) {
          // A command that is still running would write over what is restored.
          await session.commands.killAll();
          plan = await planDropped(session, dropped, { startedPlain: !earlier });
        }
        const restored = plan.restore.length > 0 ? plan.restore : undefined;
        return [
          { type: 'rolled_back', payload: { before_turn_id: turnId, revision: nextRevision(view), restored } },
          ...(options.keepRules ? keptRules(view, earlier) : []),
        ];
      },
      { durable: true },
    );
    return restoreFiles(session, plan);
  });
}

/** Takes back the latest rewind. Updates that were made since stay, but for what they built on records that now go. */
export function redo(session: Session): Promise<RewindReport> {
  return session.runner.exclusively(async () => {
    const { rollout } = session.log;
    const { undoable } = surviving(rollout.readAll());
    if (!undoable) {
      throw new EpiphanyError('notFound', 'There is no rewind to take back: none was made, or a turn has run since.');
    }
    // The files go first: after a crash in between, a second redo finishes the job.
    const report = await restoreFiles(session, await planFiles(session, undoable.restored ?? []));
    await session.log.transact(
      (view) => {
        const entry: RolloutEntry = { type: 'rollback_undone', payload: { revision: nextRevision(view) } };
        return [entry, ...bookkeeping(replay([...rollout.readAll(), ...stamp([entry])]), dropDangling)];
      },
      { durable: true },
    );
    return report;
  });
}
