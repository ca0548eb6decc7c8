import type { CodeRef, EpiphanyThreadState, Graph } from './state.js';

export interface AnchoredRecord {
  id: string;
  code_refs?: CodeRef[];
}

/** Whether a shown ref's code was edited, or is gone. */
export const isOutOfDate = ({ freshness }: CodeRef): boolean => freshness === 'stale' || freshness === 'missing';

export const isStale = ({ code_refs: refs = [] }: { code_refs?: CodeRef[] }): boolean => refs.some(isOutOfDate);

/** Every record of the state that can hold code refs. */
export function anchoredRecords(state: EpiphanyThreadState): AnchoredRecord[] {
  const found: AnchoredRecord[] = [];
  mapAnchoredRecords(state, (record) => {
    found.push(record);
    return record;
  });
  return found;
}

/** The object with these changes, or the same object if they change nothing. */
function amend<T extends object>(object: T, changes: Partial<T>): T {
  const changed = Object.entries(changes).filter(([key, value]) => Reflect.get(object, key) !== value);
  return changed.length === 0 ? object : { ...object, ...Object.fromEntries(changed) };
}

/** Maps every record that can hold code refs. What `change` returns untouched stays shared with `state`. */
export function mapAnchoredRecords(
  state: EpiphanyThreadState,
  change: <R extends AnchoredRecord>(record: R) => R,
): EpiphanyThreadState {
  const list = <R extends AnchoredRecord>(records: R[] | undefined): R[] | undefined => {
    const mapped = records?.map((record) => change(record));
    return mapped?.some((record, index) => record !== records?.[index]) ? mapped : records;
  };
  const graph = (part: Graph | undefined): Graph | undefined =>
    part && amend(part, { nodes: list(part.nodes), edges: list(part.edges) });
  const { graphs } = state;
  return amend(state, {
    invariants: list(state.invariants),
    graphs:
      graphs &&
      amend(graphs, {
        architecture: graph(graphs.architecture),
        dataflow: graph(graphs.dataflow),
        links: list(graphs.links),
      }),
    observations: list(state.observations),
    recent_evidence: list(state.recent_evidence),
  });
}
