import type { CodeRef, Origin, EpiphanyThreadState as State } from '@epiphany/protocol';
import { amendAt, valueAt } from './json.js';

/** Where the state keeps records, and what one of each list is called. */
const LISTS = {
  subgoals: 'subgoal',
  invariants: 'invariant',
  'graphs.architecture.nodes': 'architecture node',
  'graphs.architecture.edges': 'architecture edge',
  'graphs.dataflow.nodes': 'dataflow node',
  'graphs.dataflow.edges': 'dataflow edge',
  'graphs.links': 'link',
  observations: 'observation',
  recent_evidence: 'piece of evidence',
} as const;

export type RecordKind = (typeof LISTS)[keyof typeof LISTS];

export interface StateRecord {
  [field: string]: unknown;
  id: string;
  origin?: Origin;
  code_refs?: CodeRef[];
}

export interface RecordList {
  keys: string[];
  kind: RecordKind;
  records: StateRecord[];
}

export function recordLists(state: State): RecordList[] {
  return Object.entries(LISTS).map(([path, kind]) => {
    const keys = path.split('.');
    // Every list of the table holds records.
    return { keys, kind, records: (valueAt(state, keys) ?? []) as StateRecord[] };
  });
}

const idsOfLists = new WeakMap<StateRecord[], Set<string>>();

/** States share the lists that did not change, so each list is indexed once, and only when it is asked about. */
function idsOf(records: StateRecord[]): Set<string> {
  const ids = idsOfLists.get(records) ?? new Set(records.map(({ id }) => id));
  idsOfLists.set(records, ids);
  return ids;
}

/** The kind of each record of the state, by its id. */
export function kindsById(state: State): { get(id: string): RecordKind | undefined; has(id: string): boolean } {
  const lists = recordLists(state).filter(({ records }) => records.length > 0);
  const get = (id: string): RecordKind | undefined => lists.find(({ records }) => idsOf(records).has(id))?.kind;
  return { get, has: (id) => get(id) !== undefined };
}

/** The state with only the records that pass. */
export function filterRecords(state: State, keep: (record: StateRecord, kind: RecordKind) => boolean): State {
  return recordLists(state).reduce((filtered, { keys, kind, records }) => {
    const kept = records.filter((record) => keep(record, kind));
    return kept.length === records.length ? filtered : amendAt(filtered, keys, kept);
  }, state);
}

/** `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that is not taken. */
export function freeId(wanted: string, taken: { has(id: string): boolean }): string {
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted}-${count}`;
  return id;
}

export function byId<T extends { id: string }>(records: T[] = []): Map<string, T> {
  return new Map(records.map((record) => [record.id, record]));
}
