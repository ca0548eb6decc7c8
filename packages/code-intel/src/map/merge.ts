import { isDeepStrictEqual } from 'node:util';
import { type AnchoredRecord, type CodeRef, fieldOf, type Graph } from '@epiphany/protocol';
import { mapOf } from './canonical.js';
import type { WorkspaceMap } from './schema.js';
import { recordsOf } from './validate.js';

/** Something that both sides changed, each in its own way. A side that has no value there gives undefined. */
export interface MapConflict {
  id: string;
  /** `record` if the whole record is in dispute, as when one side removed what the other changed or built on. */
  field: string;
  ours: unknown;
  theirs: unknown;
}

/** A ref that only followed its code, or only got its first fingerprint, still says the same. */
function saysSame(a: CodeRef, b: CodeRef | undefined): boolean {
  if (!b || a.note !== b.note || a.symbol !== b.symbol) return false;
  if (a.fingerprint && b.fingerprint && a.fingerprint !== b.fingerprint) return false;
  const isBySymbol = a.symbol !== undefined && (a.start_line === undefined || b.start_line === undefined);
  return (
    a.path === b.path &&
    (isBySymbol ||
      Boolean(a.fingerprint && b.fingerprint) ||
      (a.start_line === b.start_line && a.end_line === b.end_line))
  );
}

function agreeOn(field: string, a: AnchoredRecord | undefined, b: AnchoredRecord | undefined): boolean {
  if (field !== 'code_refs') return isDeepStrictEqual(fieldOf(a, field), fieldOf(b, field));
  const [first, second] = [a?.code_refs ?? [], b?.code_refs ?? []];
  return first.length === second.length && first.every((ref, index) => saysSame(ref, second[index]));
}

const fieldsOf = (...records: (object | undefined)[]): string[] => [
  ...new Set(records.flatMap((each) => Object.keys(each ?? {}))),
];

function mergeRecord<R extends AnchoredRecord>(
  id: string,
  [base, ours, theirs]: (R | undefined)[],
  conflicts: MapConflict[],
): R | undefined {
  if (!ours || !theirs) {
    const kept = ours ?? theirs;
    if (!base || !kept) return kept;
    if (fieldsOf(base, kept).every((field) => agreeOn(field, base, kept))) return undefined;
    conflicts.push({ id, field: 'record', ours, theirs });
    return theirs;
  }
  const merged = { ...theirs };
  for (const field of fieldsOf(ours, theirs)) {
    const isUntouched = isDeepStrictEqual(fieldOf(base, field), fieldOf(theirs, field));
    if (!isUntouched && (agreeOn(field, base, ours) || agreeOn(field, ours, theirs))) continue;
    if (agreeOn(field, base, theirs)) Reflect.set(merged, field, fieldOf(ours, field));
    else conflicts.push({ id, field, ours: fieldOf(ours, field), theirs: fieldOf(theirs, field) });
  }
  return merged;
}

function mergeRecords(sides: WorkspaceMap[], conflicts: MapConflict[]): WorkspaceMap {
  const list = <R extends AnchoredRecord>(select: (map: WorkspaceMap) => R[] | undefined): R[] => {
    const byId = sides.map((side) => new Map(select(side)?.map((record) => [record.id, record])));
    const ids = new Set(byId.flatMap((records) => [...records.keys()]));
    return [...ids].flatMap((id) => {
      const versions = byId.map((records) => records.get(id));
      return mergeRecord(id, versions, conflicts) ?? [];
    });
  };
  const graph = (name: 'architecture' | 'dataflow'): Graph => ({
    nodes: list((map) => map.graphs?.[name]?.nodes),
    edges: list((map) => map.graphs?.[name]?.edges),
  });
  return mapOf({
    invariants: list((map) => map.invariants),
    graphs: {
      architecture: graph('architecture'),
      dataflow: graph('dataflow'),
      links: list((map) => map.graphs?.links),
    },
  });
}

/** The ids that keep a map from being whole: those used twice, and those of nodes that are pointed to but gone. */
function brokenIds(map: WorkspaceMap): string[] {
  const records = recordsOf(map);
  const homes = new Map(records.map(({ record, path }) => [record.id, path]));
  return records.flatMap(({ record, path, ends }) => [
    ...(homes.get(record.id) === path ? [] : [record.id]),
    ...ends.filter(([, id, graph]) => homes.get(id)?.[1] !== graph).flatMap(([, id]) => [id, record.id]),
  ]);
}

/**
 * Merges by record and field what changed from `base` to `ours` into `theirs`, the file as it is now.
 * Wherever there is a conflict, the result keeps theirs.
 */
export function mergeMaps(
  base: WorkspaceMap | undefined,
  ours: WorkspaceMap,
  theirs: WorkspaceMap | undefined,
): { map: WorkspaceMap; conflicts: MapConflict[] } {
  const sides = [base, ours, theirs].map((side) => mapOf(side ?? {}));
  const [, ourRecords, theirRecords] = sides.map(
    (side) => new Map(recordsOf(side).map(({ record }) => [record.id, record])),
  );
  // Changes that are each fine can clash, such as an edge to a node that the other side removed. Ours is then dropped.
  const disputed = new Set<string>();
  for (;;) {
    const conflicts: MapConflict[] = [];
    const map = mergeRecords(
      sides.map((side, index) => (index < 2 ? without(side, disputed) : side)),
      conflicts,
    );
    const broken = brokenIds(map).filter((id) => !disputed.has(id));
    for (const id of broken) disputed.add(id);
    if (broken.length > 0) continue;
    const clashes = [...disputed].map((id) => ({
      id,
      field: 'record',
      ours: ourRecords?.get(id),
      theirs: theirRecords?.get(id),
    }));
    return { map, conflicts: [...conflicts, ...clashes] };
  }
}

function without({ graphs, invariants }: WorkspaceMap, ids: Set<string>): WorkspaceMap {
  const list = <R extends AnchoredRecord>(records: R[] | undefined) => records?.filter(({ id }) => !ids.has(id));
  const graph = (part: Graph | undefined): Graph => ({ nodes: list(part?.nodes), edges: list(part?.edges) });
  return {
    invariants: list(invariants),
    graphs: {
      architecture: graph(graphs?.architecture),
      dataflow: graph(graphs?.dataflow),
      links: list(graphs?.links),
    },
  };
}
