import type { EpiphanyThreadState } from '@epiphany/protocol';
import { hasChecks, markCurrent } from '@epiphany/state';
import type { Workspace } from '../workspace/workspace.js';

/**
 * A stored state with all that is derived from the files: each ref's freshness and place, and whether each
 * check is current. Whatever relies on `current` asks for `exact`; a mere read may lag an outside edit.
 */
export async function show(
  workspace: Workspace,
  state: EpiphanyThreadState,
  { exact }: { exact: boolean },
): Promise<EpiphanyThreadState> {
  const resolved = await workspace.anchors.resolve(state);
  return hasChecks(state) ? markCurrent(resolved, await workspace.digest({ exact })) : resolved;
}
