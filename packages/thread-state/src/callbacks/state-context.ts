import { EpiphanyStateInstructions, flagsOf, focusOf, renderStateUpdate } from '@epiphany/context';
import type { Context } from '@epiphany/protocol';
import type { ThreadView } from '@epiphany/rollout';
import { show } from '../state/show.js';
import type { Workspace } from '../workspace/workspace.js';
import { stillChanged } from '../writes/still-changed.js';

/** A model that has not seen the state gets the whole block; one that has, only what has changed. */
export async function stateContext(
  { state, seen, touched }: ThreadView,
  workspace: Workspace,
  fresh: boolean,
): Promise<Context> {
  if (!state) return {};
  if (!seen) {
    const shown = await show(workspace, state, { exact: true });
    const files = await stillChanged(workspace, shown.ledger?.files ?? [], touched.values());
    return {
      standing: [EpiphanyStateInstructions.render({ ...shown, ledger: { ...shown.ledger, files } })],
      stateFlags: flagsOf(focusOf(shown)),
    };
  }
  // The user may have saved a file just before asking. Within a turn, the thread's own writes are known at once.
  const shownFocus = await show(workspace, focusOf(state), { exact: fresh });
  const update = renderStateUpdate({ seen: seen.state, now: state, shownFocus, toldFlags: seen.flags });
  return update ? { news: [update], stateFlags: flagsOf(shownFocus) } : {};
}
