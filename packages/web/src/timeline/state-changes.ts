import type { CodeRef, EpiphanyThreadState } from '@epiphany/protocol';

interface FieldChange {
  field: string;
  before?: string;
  after?: string;
}

export interface StateChange {
  verb: 'added' | 'removed' | 'changed' | 'reanchored';
  /** Such as `Subgoal`. */
  kind: string;
  /** Which one, for a record of a list. */
  name?: string;
  fields: FieldChange[];
}

interface Entry extends Pick<StateChange, 'kind' | 'name'> {
  fields: Map<string, string>;
  fingerprints?: string;
}

/** What the harness derives, or keeps for itself: a change in these is nothing that anyone decided. */
const DERIVED = new Set(['id', 'origin', 'current', 'workspace_digest', 'output_digest', 'dirty_paths', 'code_refs']);

const asText = (value: unknown): string =>
  Array.isArray(value) ? value.map(asText).join(', ') : typeof value === 'string' ? value : JSON.stringify(value);

function fieldsOf(record: object): Map<string, string> {
  const given = Object.entries(record).filter(([key, value]) => !DERIVED.has(key) && value !== undefined);
  return new Map(given.map(([key, value]) => [key, asText(value)]));
}

/** The state as a flat table, by keys that are the same in every revision. */
function flatten(state: Partial<EpiphanyThreadState>): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const one = (kind: string, record: object = {}): void => {
    const fields = fieldsOf(record);
    if (fields.size > 0) entries.set(kind, { kind, fields });
  };
  const many = <R extends { id: string }>(
    kind: string,
    records: R[] | undefined,
    name: (record: R) => string,
  ): void => {
    for (const record of records ?? []) {
      const { code_refs: refs = [] }: { id: string; code_refs?: CodeRef[] } = record;
      const fields = fieldsOf({ ...record, code: refs.length > 0 ? refs.map((ref) => ref.path) : undefined });
      const fingerprints = refs.map((ref) => ref.fingerprint).join();
      entries.set(`#${record.id}`, { kind, name: name(record), fields, fingerprints });
    }
  };

  one('Objective', { text: state.objective });
  many('Subgoal', state.subgoals, (subgoal) => subgoal.title);
  one('Active subgoal', { text: state.subgoals?.find(({ id }) => id === state.active_subgoal_id)?.title });
  many('Rule', state.invariants, (rule) => rule.description);
  for (const graph of [state.graphs?.architecture, state.graphs?.dataflow]) {
    many('Node', graph?.nodes, (node) => node.title);
    many('Edge', graph?.edges, (edge) => `${edge.source_id} → ${edge.target_id}`);
  }
  many('Link', state.graphs?.links, (link) => `${link.dataflow_node_id} → ${link.architecture_node_id}`);
  one('Frontier', state.graph_frontier);
  many('Observation', state.observations, (observation) => observation.summary);
  many('Evidence', state.recent_evidence, (evidence) => evidence.command ?? evidence.summary);
  one('Working notes', state.scratch);
  one('Churn', { understanding: state.churn?.understanding_status, diff_pressure: state.churn?.diff_pressure });
  one('Mode', state.mode);
  one('Intent', state.intent);
  return entries;
}

function compare(before: Entry | undefined, after: Entry | undefined): StateChange | [] {
  const entry = after ?? before;
  if (!entry) return [];
  const { kind, name } = entry;
  const fields = [...new Set([...(after?.fields.keys() ?? []), ...(before?.fields.keys() ?? [])])]
    .map((field) => ({ field, before: before?.fields.get(field), after: after?.fields.get(field) }))
    .filter((change) => change.before !== change.after);
  // A record that comes or goes is told by its name alone.
  if (!before || !after) return { verb: after ? 'added' : 'removed', kind, name, fields: name ? [] : fields };
  if (fields.length > 0) return { verb: 'changed', kind, name, fields };
  return before.fingerprints === after.fingerprints ? [] : { verb: 'reanchored', kind, name, fields };
}

/** What one revision did, record by record. */
export function stateChanges(before: EpiphanyThreadState | null, after: EpiphanyThreadState | null): StateChange[] {
  const [earlier, later] = [flatten(before ?? {}), flatten(after ?? {})];
  return [...new Set([...later.keys(), ...earlier.keys()])].flatMap((key) => compare(earlier.get(key), later.get(key)));
}
