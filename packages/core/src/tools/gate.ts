import { join } from 'node:path';
import type { PatchPlan } from '@epiphany/apply-patch';
import { editedLines } from '@epiphany/apply-patch/internal';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { gateWrite, reportStaleWrites, staleClaimIds } from '@epiphany/state/internal';
import type { TurnContext } from '../turn/turn-context.js';
import { pathsInside } from '../workspace/changed-paths.js';

/** Under `enforce`, the state with its refs resolved. A claim that has been mended no longer counts against the turn. */
async function enforced(turn: TurnContext): Promise<EpiphanyThreadState | undefined> {
  const { log, workspace } = turn.session;
  await log.catchUp();
  const { state } = log.view;
  if (state?.mode?.name !== 'enforce') return undefined;
  const shown = await workspace.anchors.resolve(state);
  const stale = new Set(staleClaimIds(shown));
  turn.staleClaims = turn.staleClaims.filter((id) => stale.has(id));
  return shown;
}

/** The lines that a plan changes in a file that it edits in place. */
function linesEditedIn(plan: PatchPlan, file: string): ReturnType<typeof editedLines> | undefined {
  const { before, after } = plan.writes.find(({ path }) => path === file) ?? {};
  if (!before || !after || 'link' in before || 'link' in after) return undefined;
  return editedLines(before.content.toString('latin1'), after.content.toString('latin1'));
}

/** Why a patch is refused, if it is. */
export async function refusalOf(turn: TurnContext, plan: PatchPlan): Promise<string | undefined> {
  const { root } = turn.session.workspace;
  const shown = await enforced(turn);
  const edited = (path: string) => linesEditedIn(plan, join(root, path));
  return shown && gateWrite(shown, pathsInside(root, plan.paths), turn.staleClaims, edited);
}

/** A command's writes cannot be stopped. Call this before it, and the result after it, to report them. */
export async function watchWrites(turn: TurnContext): Promise<(paths: readonly string[]) => string[]> {
  const shown = await enforced(turn);
  return (paths) => {
    const reports = shown ? reportStaleWrites(shown, paths, turn.staleClaims) : [];
    for (const report of reports) turn.session.warn(report);
    return reports;
  };
}
