import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { amend, amendAt, valueAt } from './json.js';
import { filterRecords, kindsById, type RecordKind } from './records.js';

const NODES: RecordKind[] = ['architecture node', 'dataflow node'];

const TARGETS: Record<string, RecordKind[]> = {
  active_subgoal_id: ['subgoal'],
  active_node_ids: NODES,
  frontier_node_ids: NODES,
  active_edge_ids: ['architecture edge', 'dataflow edge', 'link'],
  open_question_ids: ['observation'],
  open_gap_ids: ['observation'],
  invariant_ids: ['invariant'],
  evidence_ids: ['piece of evidence'],
  dataflow_node_id: ['dataflow node'],
  architecture_node_id: ['architecture node'],
};

/** The kinds of record that a field may name, if it holds ids. An edge stays within its own graph. */
export function targetsOf(field: string, path: string): RecordKind[] | undefined {
  if (field !== 'source_id' && field !== 'target_id') return TARGETS[field];
  return [path.startsWith('graphs.dataflow') ? 'dataflow node' : 'architecture node'];
}

/** The nodes that an edge or a link joins. Any other record has none. */
export function endsOf(record: Record<string, unknown>): string[] {
  const ends = [record.source_id, record.target_id, record.dataflow_node_id, record.architecture_node_id];
  return ends.filter((end) => typeof end === 'string');
}

const ID_LISTS = [
  ['graph_frontier', 'active_node_ids'],
  ['graph_frontier', 'active_edge_ids'],
  ['graph_frontier', 'open_question_ids'],
  ['graph_frontier', 'open_gap_ids'],
  ['graph_checkpoint', 'frontier_node_ids'],
  ['graph_checkpoint', 'open_question_ids'],
  ['graph_checkpoint', 'open_gap_ids'],
  ['intent', 'invariant_ids'],
];

/** After records went: drops the edges and links that lost an end, and every mention of what is gone. */
export function dropDangling(state: State): State {
  const remaining = kindsById(state);
  let next = filterRecords(state, (record) => endsOf(record).every((end) => remaining.has(end)));
  const kinds = next === state ? remaining : kindsById(next);
  const exists = (id: string): boolean => kinds.has(id);
  for (const keys of ID_LISTS) {
    const ids = valueAt(next, keys);
    if (Array.isArray(ids)) next = amendAt(next, keys, ids.filter(exists));
  }
  return amend(next, {
    active_subgoal_id: next.subgoals?.find(({ id }) => id === next.active_subgoal_id)?.id,
    observations: next.observations?.map((found) => amend(found, { evidence_ids: found.evidence_ids?.filter(exists) })),
  });
}
