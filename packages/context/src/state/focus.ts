import {
  type AnchoredRecord,
  anchoredRecords,
  type EpiphanyThreadState as State,
  type Graph,
  isStale,
  quickHash,
} from '@epiphany/protocol';
import { checkLine, marked, name, refsOf } from './lines.js';

function narrow({ invariants, graphs, graph_frontier: frontier = {}, observations, ledger }: State): State {
  const {
    active_node_ids: nodes = [],
    active_edge_ids: edges = [],
    open_question_ids: questions = [],
    open_gap_ids: gaps = [],
  } = frontier;
  const ids = new Set([...nodes, ...edges, ...questions, ...gaps]);
  const active = <T extends AnchoredRecord>(records: T[] = []): T[] =>
    ids.size > 0 ? records.filter(({ id }) => ids.has(id)) : [];
  const part = (graph: Graph | undefined): Graph => ({ nodes: active(graph?.nodes), edges: active(graph?.edges) });
  return {
    revision: 0,
    invariants,
    graphs: {
      architecture: part(graphs?.architecture),
      dataflow: part(graphs?.dataflow),
      links: active(graphs?.links),
    },
    observations: active(observations),
    ledger: { checks: ledger?.checks },
  };
}

const narrowed = new WeakMap<object, { sources: unknown[]; focus: State }>();

/**
 * The part of a state whose derived flags the model must hear about: invariants, the frontier's records and checks.
 * It stays the same object while those do, so that a turn which only adds to the ledger costs nothing here.
 */
export function focusOf(state: State): State {
  const sources = [state.graphs, state.invariants, state.observations, state.ledger?.checks, state.graph_frontier];
  const key = sources.find((source) => source !== undefined) ?? state;
  const last = narrowed.get(key);
  if (last?.sources.every((source, index) => source === sources[index])) return last.focus;
  const focus = narrow(state);
  narrowed.set(key, { sources, focus });
  return focus;
}

/** It only has to tell one anchor of a record from its next. */
const shortHash = (text: string): string => quickHash(text).toString(36);

// A flag names the anchor or the run that it is about. When the model reanchors or runs the check again, the flag
// just lapses; only when the same anchor or run holds again, because an edit was undone, is there something to tell.
function watched(shownFocus: State) {
  const claims = anchoredRecords(shownFocus).map((record) => ({
    raised: isStale(record),
    flag: () => `stale:${record.id}@${shortHash(record.code_refs?.map((ref) => ref.fingerprint).join() ?? '')}`,
    line: () => marked([isStale(record) ? 'stale' : 'fresh again'], name(record.id), refsOf(record)),
  }));
  const checks = (shownFocus.ledger?.checks ?? []).map((check) => ({
    raised: check.current === false,
    flag: () => `outdated:${check.command.slice(0, 60)}@${shortHash(check.command + check.workspace_digest)}`,
    line: () => checkLine(check),
  }));
  return [...claims, ...checks];
}

/** What is stale or outdated in a shown focus, to be stored with what the model was told. */
export function flagsOf(shownFocus: State): string[] {
  return watched(shownFocus).flatMap(({ raised, flag }) => (raised ? [flag()] : []));
}

/** A line for each flag that was raised or lowered since the model was last told. */
export function flagNews(shownFocus: State, toldFlags: readonly string[]): string[] {
  const told = new Set(toldFlags);
  return watched(shownFocus)
    .filter(({ raised, flag }) => raised !== (told.size > 0 && told.has(flag())))
    .map(({ line }) => line());
}
