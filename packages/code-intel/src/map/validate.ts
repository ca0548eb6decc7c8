import { posix } from 'node:path';
import { type AnchoredRecord, clip, type CodeRef, type Graph } from '@epiphany/protocol';
import type { MapFile, WorkspaceMap } from './schema.js';

export interface Fault {
  path: PropertyKey[];
  message: string;
}

/** Text from the map, fit to stand in a message on a terminal. */
export const quote = (text: string): string =>
  JSON.stringify(clip(text, 120)).replace(/[\p{Cc}\p{Cf}]/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);

export const edgeId = (source: string, kind: string, target: string): string => `${source}--${kind}--${target}`;

/** `.\src\a.ts` and `src/` as `src/a.ts` and `src`. */
const normalize = (path: string): string => posix.normalize(path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');

export const normalRef = <Ref extends CodeRef>(ref: Ref): Ref => ({ ...ref, path: normalize(ref.path) });

const leaves = (path: string, isInside: (path: string) => boolean): string | false =>
  (/^(\/|[a-z]:\/)|\0/i.test(path) || !isInside(path)) &&
  `${quote(path)} leads out of the workspace. Give a relative path inside it.`;

export function faultsOfNotes(notes: MapFile['notes'] = [], isInside: (path: string) => boolean): Fault[] {
  const firsts = new Map(notes.toReversed().map((note) => [note.id, note]));
  return notes.flatMap((note, index) => {
    const twice = firsts.get(note.id) !== note && `${quote(note.id)} is used twice. Give each note its own id.`;
    const message = twice || (note.ref && leaves(note.ref.path, isInside));
    return message ? { path: ['notes', index, twice ? 'id' : 'ref'], message } : [];
  });
}

/** The file's content with what a person may leave out filled in, in the file's order. */
export function complete({ graphs, invariants }: MapFile): WorkspaceMap {
  const refs = (record: { code_refs?: CodeRef[] }) => ({
    code_refs: record.code_refs?.map(normalRef),
  });
  const graph = (name: 'architecture' | 'dataflow'): Graph => ({
    nodes: graphs?.[name]?.nodes?.map((node) => ({ ...node, ...refs(node) })),
    edges: graphs?.[name]?.edges?.map((edge) => ({
      ...edge,
      id: edge.id ?? edgeId(edge.source_id, edge.kind, edge.target_id),
      ...refs(edge),
    })),
  });
  const links = graphs?.links?.map((link) => ({
    ...link,
    id: link.id ?? edgeId(link.dataflow_node_id, 'in', link.architecture_node_id),
    ...refs(link),
  }));
  return {
    invariants: invariants?.map((invariant) => ({ ...invariant, status: 'assumed', ...refs(invariant) })),
    graphs: { architecture: graph('architecture'), dataflow: graph('dataflow'), links },
  };
}

interface Located {
  record: AnchoredRecord;
  path: PropertyKey[];
  /** Each field that names a node, with that node's id and graph. */
  ends: [field: string, id: string, graph: 'architecture' | 'dataflow'][];
}

/** Every record of a map, with where it stands and what it points to. */
export function recordsOf({ graphs, invariants }: WorkspaceMap): Located[] {
  const list = <R extends AnchoredRecord>(records: R[] = [], path: string[], ends?: (record: R) => Located['ends']) =>
    records.map((record, index) => ({ record, path: [...path, index], ends: ends?.(record) ?? [] }));
  return [
    ...list(invariants, ['invariants']),
    ...(['architecture', 'dataflow'] as const).flatMap((name) => [
      ...list(graphs?.[name]?.nodes, ['graphs', name, 'nodes']),
      ...list(graphs?.[name]?.edges, ['graphs', name, 'edges'], (edge) => [
        ['source_id', edge.source_id, name],
        ['target_id', edge.target_id, name],
      ]),
    ]),
    ...list(graphs?.links, ['graphs', 'links'], (link) => [
      ['dataflow_node_id', link.dataflow_node_id, 'dataflow'],
      ['architecture_node_id', link.architecture_node_id, 'architecture'],
    ]),
  ];
}

/** What the schema cannot say: ids are unique, ends exist, and refs stay in the workspace. */
export function findFaults(map: WorkspaceMap, isInside: (path: string) => boolean): Fault[] {
  const idsOf = (graph: Graph | undefined): Set<string> => new Set(graph?.nodes?.map(({ id }) => id));
  const nodes = { architecture: idsOf(map.graphs?.architecture), dataflow: idsOf(map.graphs?.dataflow) };
  const seen = new Set<string>();
  const faults: Fault[] = [];
  for (const { record, path, ends } of recordsOf(map)) {
    const fault = (message: string, ...rest: PropertyKey[]) => faults.push({ path: [...path, ...rest], message });
    if (seen.has(record.id)) fault(`${quote(record.id)} is used twice. Give each record its own id.`, 'id');
    seen.add(record.id);
    for (const [field, id, graph] of ends) {
      if (!nodes[graph].has(id)) fault(`${quote(id)} is not a node of the ${graph} graph.`, field);
    }
    for (const [index, ref] of (record.code_refs ?? []).entries()) {
      const outside = leaves(ref.path, isInside);
      if (outside) fault(outside, 'code_refs', index, 'path');
      if ((ref.end_line ?? Infinity) < (ref.start_line ?? 1))
        fault('is before start_line.', 'code_refs', index, 'end_line');
    }
  }
  return faults;
}
