import { messageOf, type RolloutRecord } from '@epiphany/protocol';
import { type FileDelta, gitAdvice, leftStaged, netDeltas, type RestorePlan } from '@epiphany/workspace';
import type { Workspace } from '../workspace/workspace.js';
import { type RecordedCall, recordedCalls } from '../writes/recorded-changes.js';

// What a rewind does to the files.

export interface FilePlan extends RestorePlan {
  /** What it cannot know or do. Any of these makes it partial. */
  warnings: string[];
  /** What git did, which stays, and what else is worth a word. */
  advice: string[];
  /** Why files outside the project may have changed too. */
  beyond?: string | undefined;
  /** The changes that stay, whose earlier versions are set aside. */
  left: FileDelta[];
}

export const NO_FILES: FilePlan = { restore: [], skipped: [], warnings: [], advice: [], left: [] };

/** The file system's clock may lag the rollout's by this much. */
const TICK_MS = 5;
const CUT_SHORT = 'A crash cut a command or a patch short. What it changed is not known, and is not restored.';
const WAS_PLAIN =
  'A plain thread takes no snapshots, so what this thread changed while it had no state is not restored.';

/** If any part of the way back is lost, no file is touched: half a restore could leave code that never was. */
export const untouched = (deltas: readonly FileDelta[], why: string): FilePlan => ({
  ...NO_FILES,
  skipped: [...new Set(deltas.map(({ path }) => path))].map((path) => ({ path, reason: 'the restore was given up' })),
  warnings: [why],
  left: netDeltas(deltas),
});

/** Plans taking back these deltas, oldest first. */
export async function planFiles(
  workspace: Workspace,
  deltas: readonly FileDelta[],
  includeUncertain = false,
): Promise<FilePlan> {
  if (deltas.length === 0) return NO_FILES;
  try {
    const plan = await workspace.snapshots.planRestore(deltas, { includeUncertain });
    const staying = new Set(plan.skipped.map(({ path }) => path));
    const advice = (plan.unlinked ?? []).map(
      (path) =>
        `${workspace.nameOf(path)} was a hard link. Once restored it is a file of its own, and its other names do not follow it.`,
    );
    return { ...NO_FILES, ...plan, advice, left: netDeltas(deltas).filter(({ path }) => staying.has(path)) };
  } catch (error) {
    return untouched(deltas, messageOf(error));
  }
}

/** Says where these records cannot tell what happened to the files. */
function blindSpots(dropped: readonly RolloutRecord[], startedPlain: boolean, running: boolean): string[] {
  const found = new Set<string>();
  let [plain, ongoing] = [startedPlain, false];
  for (const { type, payload } of dropped) {
    if (type === 'epiphany_patch') plain = false;
    if (type === 'turn_started' && ongoing) found.add(CUT_SHORT);
    if (type === 'file_changes') {
      ongoing = payload.ongoing === true;
      if (payload.unseen) found.add(`What commands changed without naming it is not known. ${payload.unseen}`);
    }
    if (type === 'item' && plain && (payload.type === 'commandExecution' || payload.type === 'fileChange')) {
      found.add(WAS_PLAIN);
    }
  }
  if (ongoing && !running) found.add(CUT_SHORT);
  return [...found];
}

/** The changes in the depths of unkept folders, which only their times betray. */
function deepChanges({ snapshots }: Workspace, calls: readonly RecordedCall[]): Promise<FileDelta[]> {
  const blind = calls.filter(({ unwatched }) => unwatched);
  const named = new Set(calls.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const trees = new Set(blind.flatMap(({ unwatched = [] }) => unwatched.filter((path) => !named.has(path))));
  const isDuringOne = (time: number): boolean =>
    blind.some(({ span: [from, to] }) => from - TICK_MS <= time && time <= to);
  return snapshots.changesDeepIn(trees, isDuringOne, named);
}

export interface Dropped {
  cwd: string;
  /** A history with no branches, which loses its records from `at` on. */
  records: readonly RolloutRecord[];
  at: number;
  startedPlain: boolean;
  running: boolean;
  /** By turn, why its files stay. */
  shared: ReadonlyMap<string | undefined, string>;
  /** Later changes that go back too. */
  later: readonly FileDelta[];
}

/** Returns how to plan taking back what the records that a rewind drops did to the files. */
export async function plannerOf(
  workspace: Workspace,
  { cwd, records, at, startedPlain, running, shared, later }: Dropped,
): Promise<(includeUncertain: boolean) => Promise<FilePlan>> {
  const calls = await recordedCalls(workspace, records, at);
  const deltas = await deepChanges(workspace, calls);
  for (const { changes, turnId, head } of calls) {
    const unrestorable = shared.get(turnId);
    const own = head && !unrestorable ? await workspace.snapshots.markSwitched(changes, head) : changes;
    for (const delta of own) deltas.push(unrestorable ? { ...delta, unrestorable } : delta);
  }
  const failure = calls.find((call) => call.failure)?.failure;
  const beyond = calls.find((call) => call.beyond)?.beyond;
  const warnings = blindSpots(records.slice(at), startedPlain, running);
  const advice = gitAdvice(
    calls.flatMap(({ git = [] }) => git.map((move) => ({ ...move, top: move.top && workspace.nameOf(move.top, cwd) }))),
  );
  return async (includeUncertain) => {
    if (failure) return untouched(deltas, `A snapshot failed, so no file can be restored: ${failure}`);
    const plan = await planFiles(workspace, [...deltas, ...later], includeUncertain);
    const staged = await leftStaged({ root: workspace.top, cwd }, plan.restore, deltas);
    return {
      ...plan,
      warnings: [...plan.warnings, ...warnings],
      advice: [...advice, ...staged, ...plan.advice],
      beyond,
    };
  };
}
