import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { amendAt } from './json.js';

const MAX_NODES = 8;

/** Brings nodes into focus. The earliest make room, though a frontier that was made wider stays as wide. */
export function followWork(state: State, nodeIds: readonly string[]): State {
  const active = state.graph_frontier?.active_node_ids ?? [];
  const fresh = nodeIds.filter((id) => !active.includes(id));
  if (fresh.length === 0) return state;
  const all = [...new Set([...fresh.slice(0, MAX_NODES), ...active])];
  return amendAt(state, ['graph_frontier', 'active_node_ids'], all.slice(0, Math.max(MAX_NODES, active.length)));
}
