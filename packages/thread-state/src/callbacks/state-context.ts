import { flagsOf, focusOf, renderStateUpdate } from '@epiphany/context';
import type { Context } from '@epiphany/protocol';
import { show } from '../state/show.js';
import type { Thread } from '../thread.js';
import { stillChanged } from '../writes/still-changed.js';

/** A model that has not seen the state gets the whole block; one that has, only what has changed. */
export async function stateContext(thread: Pick<Thread, 'view' | 'workspace' | 'state' | 'paths'>): Promise<Context> {
  const { workspace, paths } = thread;
  const { state, seen, touched } = thread.view;
  if (!state) return {};
  if (!seen) {
    const shown = await show(workspace, state);
    const files = await stillChanged(workspace, shown.ledger?.files ?? [], touched.values());
    return {
      standing: [await thread.state.block({ ...shown, ledger: { ...shown.ledger, files } })],
      stateFlags: flagsOf(focusOf(shown)),
    };
  }
  const shownFocus = await show(workspace, focusOf(state));
  const update = renderStateUpdate({
    ...paths.shown({ seen: seen.state, now: state, shownFocus }),
    toldFlags: seen.flags,
  });
  return update ? { news: [update], stateFlags: flagsOf(shownFocus) } : {};
}
