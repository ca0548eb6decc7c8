import { mapOf, mergeMaps, type WorkspaceMap } from '@epiphany/code-intel';
import {
  anchoredRecords,
  type Evidence,
  mapAnchoredRecords,
  type EpiphanyThreadState as State,
} from '@epiphany/protocol';
import { boundRecords, carryChange, dropDangling } from '@epiphany/state';
import { asState } from '@epiphany/thread-state';

/** A specialist's state, and the map that it began with. */
export interface Findings {
  author: string;
  state: State;
  base: WorkspaceMap | undefined;
  /** Its role may change the graphs and the model's invariants. */
  withMap: boolean;
}

function mergeMap(parent: State, { author, state, base }: Findings): { state: State; disputed: string[] } {
  const rules = new Set(
    [parent, state].flatMap(({ invariants = [] }) =>
      invariants.flatMap(({ id, origin }) => (origin === 'user' ? id : [])),
    ),
  );
  const withoutRules = (map: WorkspaceMap): WorkspaceMap =>
    mapOf({ graphs: map.graphs, invariants: map.invariants?.filter(({ id }) => !rules.has(id)) });
  const before = withoutRules(parent);
  const { map, conflicts } = mergeMaps(base && withoutRules(base), withoutRules(state), before);
  const olds = new Map(anchoredRecords(asState(before)).map((record) => [record.id, JSON.stringify(record)]));
  const signed = mapAnchoredRecords(asState(map), (record) => {
    const old = olds.get(record.id);
    return old === JSON.stringify(record) ? record : { ...record, author, ...(!old && { origin: 'model' }) };
  });
  return { state: carryChange(parent, asState(before), signed), disputed: [...new Set(conflicts.map(({ id }) => id))] };
}

/**
 * The parent's state with what a specialist found, each entry marked with its author. The map merges as it does when
 * it is saved; on a `disputed` entry the parent's stays. Merging the same again changes nothing.
 */
export function mergeFindings(parent: State, findings: Findings): { state: State; disputed: string[] } {
  const { author, state: theirs } = findings;
  const { state, disputed } = findings.withMap ? mergeMap(parent, findings) : { state: parent, disputed: [] };
  const idOf = (id: string): string => `${author}-${id}`;
  const joined = <R extends { id: string }>(own: R[] = [], added: R[] = []): R[] | undefined => {
    const taken = new Set(own.map(({ id }) => id));
    const all = [
      ...added.map((record) => ({ ...record, id: idOf(record.id), author })).filter(({ id }) => !taken.has(id)),
      ...own,
    ];
    return all.length > 0 ? all : undefined;
  };
  const observations = theirs.observations?.map((each) => ({ ...each, evidence_ids: each.evidence_ids?.map(idOf) }));
  const cited = new Set(theirs.observations?.flatMap(({ evidence_ids = [] }) => evidence_ids));
  // Of a command, only its last run says anything of the work as it came back.
  const evidence = theirs.recent_evidence?.filter(
    (found, _, all) =>
      !found.command || cited.has(found.id) || all.find(({ command }) => command === found.command) === found,
  );
  const next = {
    ...state,
    observations: joined(state.observations, observations),
    recent_evidence: joined<Evidence>(state.recent_evidence, evidence),
  };
  return { state: dropDangling(boundRecords(next)), disputed };
}
