import { clip, EpiphanyError, type RewindReport, type RolloutRecord, textOf } from '@epiphany/protocol';
import { replay, requireIndexOfTurn, surviving } from '@epiphany/rollout';
import { changedFields, diffStates } from '@epiphany/state';
import type { Workspace } from '../workspace/workspace.js';
import { statesAtCut } from './kept-state.js';
import { type FilePlan, NO_FILES, planFiles, plannerOf } from './plan-files.js';
import { planIdOf, reportOf } from './report.js';
import { sharedTurns } from './shared-turns.js';
import { stepsOf, type Unfinished, unfinishedIn } from './unfinished.js';

/** How far to go back: by a number of user turns, or to just before a turn. */
export interface RewindTarget {
  numTurns?: number | null;
  beforeTurnId?: string | null;
}

export interface RewindOptions {
  restoreFiles?: boolean | null;
  includeUncertain?: boolean | null;
  keepRules?: boolean | null;
  expectedPlanId?: string | null;
}

export interface RewindPreview extends RewindReport {
  turns: { id: string; request: string }[];
  changedFields: string[];
  unfinished?: true;
}

/** A thread, as far as planning needs it. */
export interface Past {
  all: readonly RolloutRecord[];
  workspace: Workspace;
  /** Where the report's paths start. */
  cwd: string;
  running: boolean;
  /** The records of the threads that are tied to it by forks, and work in the same worktree. */
  relatives(): RolloutRecord[][];
}

export interface RewindPlan {
  /** Undefined if only files are left to put back. */
  cut?: { turnId: string; states: ReturnType<typeof statesAtCut> };
  turns: RewindPreview['turns'];
  files: FilePlan;
  unfinished: Unfinished | undefined;
  /** Accepts a `planId` that a preview gave for the same files. */
  matches(planId: string): boolean;
  planId: string;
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

function filesOnly(files: FilePlan, unfinished: Unfinished | undefined): RewindPlan {
  const planId = planIdOf([], files);
  return { turns: [], files, unfinished, planId, matches: (id) => id === planId };
}

export async function planRewind(past: Past, target: RewindTarget, options: RewindOptions): Promise<RewindPlan> {
  const { all, workspace, cwd, running } = past;
  const unfinished = options.restoreFiles ? unfinishedIn(workspace, all) : undefined;
  let later: Unfinished['deltas'] = [];
  if (unfinished?.record.type === 'rolled_back') {
    const rest = await planFiles(workspace, unfinished.deltas);
    if (!target.beforeTurnId || target.beforeTurnId === unfinished.record.payload.before_turn_id)
      return filesOnly(rest, unfinished);
    const waiting = new Set(rest.restore.map(({ path }) => path));
    later = unfinished.deltas.filter(({ path }) => waiting.has(path));
  }

  const { records } = surviving(all);
  const turnId = firstDropped(records, target);
  const at = requireIndexOfTurn(records, turnId);
  const states = statesAtCut(records, at);
  const turns = records
    .slice(at)
    .flatMap(({ type, payload }) =>
      type === 'turn_started' && payload.input
        ? [{ id: payload.turn_id, request: clip(textOf(payload.input), 500) }]
        : [],
    );
  const plan = options.restoreFiles
    ? await plannerOf(workspace, {
        cwd,
        records,
        at,
        startedPlain: !states.earlier,
        running,
        shared: sharedTurns(all, past.relatives()),
        later,
      })
    : async () => NO_FILES;
  // One preview serves both answers to it, so its id has a half for each.
  const known = await plan(false);
  const whole = known.skipped.some(({ uncertain }) => uncertain) ? await plan(true) : known;
  const half = options.includeUncertain ? 1 : 0;
  const ids = [known, whole].map((files) =>
    planIdOf(
      turns.map(({ id }) => id),
      files,
    ),
  );
  // What would stay even if it were included is not offered.
  const offered = new Set(whole.restore.map(({ path }) => path));
  const skipped = known.skipped.map(({ uncertain, ...skip }) =>
    uncertain && offered.has(skip.path) ? { ...skip, uncertain } : skip,
  );
  return {
    cut: { turnId, states },
    turns,
    files: options.includeUncertain ? whole : { ...known, skipped },
    unfinished,
    planId: ids.join('.'),
    matches: (id) => id.split('.')[half] === ids[half],
  };
}

export async function planRedo({ all, workspace }: Past): Promise<RewindPlan & { finishes: boolean }> {
  const unfinished = unfinishedIn(workspace, all);
  if (unfinished?.record.type === 'rollback_undone')
    return { ...filesOnly(await planFiles(workspace, unfinished.deltas), unfinished), finishes: true };
  const { undoable } = surviving(all);
  if (!undoable)
    throw new EpiphanyError('notFound', 'There is no rewind to take back: none was made, or a turn has run since.');
  return { ...filesOnly(await planFiles(workspace, stepsOf(workspace, undoable)), unfinished), finishes: false };
}

/** What a rewind with `restoreFiles` and `keepRules` would do, or a redo. */
export async function previewOf(
  past: Past,
  request: RewindTarget & Pick<RewindOptions, 'includeUncertain'> & { redo?: boolean | null },
): Promise<RewindPreview> {
  const redo = request.redo ? await planRedo(past) : undefined;
  const { cut, turns, files, planId } = redo ?? (await planRewind(past, request, { ...request, restoreFiles: true }));
  const { state } = replay(past.all);
  const delta = cut && state && diffStates(state, cut.states.kept ?? { revision: 0 });
  const finishes = redo ? redo.finishes : !cut;
  return {
    turns,
    changedFields: changedFields(delta),
    ...reportOf(past, files, planId),
    ...(finishes && { unfinished: true }),
  };
}
