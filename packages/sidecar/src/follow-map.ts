import { isDeepStrictEqual } from 'node:util';
import { MAP_PATH, mapOf, mergeMaps, readMap } from '@epiphany/code-intel';
import { EpiphanyError } from '@epiphany/protocol';
import { revisionEntry } from '@epiphany/rollout';
import { applyDelta, diffStates, dropDangling, stateFromMap } from '@epiphany/state';
import { asState, mergeBase, requireState, type Thread } from '@epiphany/thread-state';

/**
 * Merges into a thread what has changed in the map's file since they last agreed. Other threads get the map by
 * starting afresh, which the workspace thread never does. With any conflict, the thread is left as it is.
 */
export async function followMap({ id, workspace, log }: Pick<Thread, 'id' | 'workspace' | 'log'>): Promise<void> {
  const file = await readMap(workspace.root);
  if (!file) return;
  const theirs = mapOf(file);
  // Read before the lock is taken, which hooks wait for.
  const base = mergeBase(log.rollout.readAll());
  if (isDeepStrictEqual(base, theirs)) return;
  await log.transact(async (view) => {
    const state = requireState(view);
    const ours = mapOf(state);
    const { map, conflicts } = mergeMaps(base, ours, theirs);
    if (conflicts.length > 0) {
      const ids = [...new Set(conflicts.map((conflict) => conflict.id))].slice(0, 10).join(', ');
      const message = `${MAP_PATH} and thread ${id} both changed ${ids}, so the thread keeps its own map. "epiphany map save workspace" shows both sides.`;
      throw new EpiphanyError('revisionConflict', message);
    }
    // Only the records that differ are replaced, so the rest keep their origin and status.
    const merged = applyDelta(state, diffStates(stateFromMap(ours), stateFromMap(map)) ?? []);
    const next = await workspace.anchors.anchor(state, dropDangling(merged), []);
    return [
      ...(diffStates(state, next) ? [revisionEntry(view, next, { origin: 'harness' })] : []),
      { type: 'map_synced', payload: { to_file: diffStates(asState(mapOf(next)), asState(theirs)) } },
    ];
  });
}
