import type { EpiphanyThreadState } from '@epiphany/protocol';
import { hasChecks, markCurrent } from '@epiphany/state';
import type { Workspace } from '../workspace/workspace.js';

/**
 * A stored state with all that is derived from the files: each ref's freshness and place, and whether each
 * check is current.
 */
export async function show(workspace: Workspace, state: EpiphanyThreadState): Promise<EpiphanyThreadState> {
  const resolved = await workspace.anchors.resolve(state);
  return hasChecks(state) ? markCurrent(resolved, await workspace.digest()) : resolved;
}
