import { anchoredRecords, type CodeRef, type EpiphanyThreadState, mapAnchoredRecords } from '@epiphany/protocol';

export const refsOf = (state: EpiphanyThreadState): CodeRef[] =>
  anchoredRecords(state).flatMap((record) => record.code_refs ?? []);

/** The state with some refs replaced. Records with none of them stay shared. */
export function replaceRefs(
  state: EpiphanyThreadState,
  replacement: (ref: CodeRef, recordId: string) => CodeRef | undefined,
): EpiphanyThreadState {
  return mapAnchoredRecords(state, (record) => {
    const code_refs = record.code_refs?.map((ref) => replacement(ref, record.id) ?? ref);
    return code_refs?.some((ref, index) => ref !== record.code_refs?.[index]) ? { ...record, code_refs } : record;
  });
}

/** Adds what follows from the freshness of the map's refs. Observations and evidence are history, and don't count. */
export function withFreshness(shown: EpiphanyThreadState): EpiphanyThreadState {
  const { revision, graphs, invariants, graph_frontier, churn } = shown;
  const refs = refsOf({ revision, graphs, invariants });
  if (refs.length === 0) return shown;
  const dirty = refs.filter((ref) => ref.freshness !== 'fresh').map((ref) => ref.path);
  if (dirty.length === 0) return { ...shown, churn: { graph_freshness: 'fresh', ...churn } };
  const dirty_paths = [...new Set([...(graph_frontier?.dirty_paths ?? []), ...dirty])].sort();
  return {
    ...shown,
    graph_frontier: { ...graph_frontier, dirty_paths },
    churn: { ...churn, graph_freshness: 'stale' },
  };
}
