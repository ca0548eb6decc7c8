import type { EpiphanyThreadState } from '@epiphany/protocol';
import { gateWrite, staleClaimIds } from '@epiphany/state';
import { reportStaleWrites } from '@epiphany/state/internal';
import type { TurnContext } from '../turn/turn-context.js';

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

/** Why a patch of these workspace paths is refused, if it is. */
export async function refusalOf(turn: TurnContext, paths: readonly string[]): Promise<string | undefined> {
  const shown = await enforced(turn);
  return shown && gateWrite(shown, paths, turn.staleClaims);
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
