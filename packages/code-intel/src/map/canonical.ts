import type { AnchoredRecord, CodeRef, Graph } from '@epiphany/protocol';
import { FORMAT_VERSION, type MapExtras, mapSchemas, type WorkspaceMap } from './schema.js';

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);

/** The object with only these keys, in this order, and none that is empty. */
function pick<T extends object>(object: T, keys = Object.keys(object)): T {
  const entries = keys.map((key) => [key, Reflect.get(object, key)]).filter(([, value]) => !isEmpty(value));
  // Only optional keys are dropped: the required ones are strings, and every schema lists them.
  return Object.fromEntries(entries) as T;
}

/** By code unit, so that the order is the same in every locale. */
const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : Number(a.id > b.id));

/**
 * The durable part of a state, in the map's one order: records by id, keys as the schema lists them.
 * What belongs to a thread (origins, freshness, what was verified) is left out.
 */
export function mapOf({ graphs, invariants }: WorkspaceMap): WorkspaceMap {
  const schemas = mapSchemas();
  const ref = (each: CodeRef): CodeRef => pick(each, Object.keys(schemas.ref.shape));
  const list = <R extends AnchoredRecord>(records: R[] | undefined, { shape }: { shape: object }): R[] | undefined =>
    records?.map((record) => pick({ ...record, code_refs: record.code_refs?.map(ref) }, Object.keys(shape))).sort(byId);
  const graph = (part: Graph | undefined): Graph =>
    pick({ nodes: list(part?.nodes, schemas.node), edges: list(part?.edges, schemas.edge) });
  return pick({
    invariants: list(
      invariants
        ?.filter(({ proposed }) => !proposed)
        .map((invariant) => ({
          ...invariant,
          author: invariant.origin === 'model' ? 'model' : invariant.author,
          status: 'assumed' as const,
        })),
      schemas.invariant,
    ),
    graphs: pick({
      architecture: graph(graphs?.architecture),
      dataflow: graph(graphs?.dataflow),
      links: list(graphs?.links, schemas.link),
    }),
  });
}

/** One field a line, so that git merges changes to different fields and records. */
export function formatMap(map: WorkspaceMap, { $schema, commands, notes = [] }: MapExtras = {}): string {
  const { graphs, invariants } = mapOf(map);
  const rules = invariants?.map(({ status: _status, ...invariant }) => invariant);
  const file = {
    $schema,
    format_version: FORMAT_VERSION,
    commands,
    invariants: rules,
    graphs,
    notes: notes.toSorted(byId),
  };
  return `${JSON.stringify(pick(file), null, 2)}\n`;
}
