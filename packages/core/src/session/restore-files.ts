import type { RewindReport } from '@epiphany/protocol';
import { messageOf, type RolloutRecord } from '@epiphany/protocol/internal';
import type { FileDelta, RestorePlan } from '@epiphany/workspace';
import { fileDeltasOf } from '../rollout/timeline.js';
import { inWriteWindow } from '../workspace/write-window.js';
import type { Session } from './session.js';

// The part of a rewind that is about files.

export type FilePlan = RestorePlan & { warnings: string[] };

export const NO_FILES: FilePlan = { restore: [], skipped: [], warnings: [] };

const CUT_SHORT = 'A crash cut a command or a patch short. What it changed is not known, and is not restored.';
const WAS_PLAIN =
  'A plain thread takes no snapshots, so what this thread changed while it had no state is not restored.';

/** If any part of the way back is lost, no file is touched: half a restore could leave code that never was. */
const untouched = (deltas: readonly FileDelta[], why: string): FilePlan => ({
  restore: [],
  skipped: [...new Set(deltas.map(({ path }) => path))].map((path) => ({ path, reason: 'the restore was given up' })),
  warnings: [why],
});

/** Plans taking back these deltas, oldest first. */
export async function planFiles(session: Session, deltas: readonly FileDelta[]): Promise<FilePlan> {
  if (deltas.length === 0) return NO_FILES;
  try {
    return { ...(await session.workspace.snapshots.planRestore(deltas)), warnings: [] };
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
    if (type === 'file_changes') ongoing = payload.ongoing === true;
    if (type === 'item' && plain && (payload.type === 'commandExecution' || payload.type === 'fileChange')) {
      found.add(WAS_PLAIN);
    }
  }
  if (ongoing && !running) found.add(CUT_SHORT);
  return [...found];
}

/** Plans taking back what the records that a rewind drops did to the files. */
export async function planDropped(
  session: Session,
  dropped: readonly RolloutRecord[],
  { startedPlain }: { startedPlain: boolean },
): Promise<FilePlan> {
  const deltas = fileDeltasOf(dropped);
  const [failure] = dropped.flatMap(({ type, payload }) => (type === 'file_changes' ? (payload.failure ?? []) : []));
  if (failure) return untouched(deltas, `A snapshot failed, so no file can be restored: ${failure}`);
  const plan = await planFiles(session, deltas);
  return { ...plan, warnings: [...plan.warnings, ...blindSpots(dropped, startedPlain, session.runner.running)] };
}

export const reportOf = ({ restore, skipped, warnings }: FilePlan): RewindReport => ({
  restoredPaths: restore.map(({ path }) => path),
  skippedPaths: skipped.map(({ path }) => path),
  skipReasons: Object.fromEntries(skipped.map(({ path, reason }) => [path, reason])),
  warnings,
});

/** Carries out a plan, and reports what came of it. */
export async function restoreFiles(session: Session, plan: FilePlan): Promise<RewindReport> {
  const { workspace } = session;
  let outcome = plan;
  if (plan.restore.length > 0) {
    try {
      // Another thread's running command must not take these changes for its own.
      await inWriteWindow(workspace, () => workspace.snapshots.restore(plan));
    } catch (error) {
      const { skipped, warnings } = untouched(plan.restore, messageOf(error));
      outcome = { restore: [], skipped: [...skipped, ...plan.skipped], warnings: [...warnings, ...plan.warnings] };
    }
    workspace.wrote(plan.restore.map(({ path }) => path));
  }
  for (const warning of outcome.warnings) session.warn(warning);
  return reportOf(outcome);
}
