import { type GraphEdge, type GraphLink, isStale, type EpiphanyThreadState as State } from '@epiphany/protocol';
import { type Section, section } from './layout.js';
import { edgeLine, linkLine, listed, nodeLine } from './lines.js';

const GRAPHS = ['architecture', 'dataflow'] as const;
const MAX_STALE_NAMED = 20;

/** The records of both graphs, each with the name of its graph. */
export function mapRecords({ graphs }: State) {
  return {
    nodes: GRAPHS.flatMap((graph) => graphs?.[graph]?.nodes?.map((record) => ({ record, graph })) ?? []),
    edges: GRAPHS.flatMap((graph) => graphs?.[graph]?.edges?.map((record) => ({ record, graph })) ?? []),
    links: graphs?.links?.map((record) => ({ record })) ?? [],
  };
}

export type MapRecords = ReturnType<typeof mapRecords>;

export function mapSections({ nodes, edges, links }: MapRecords, most: number): Section[] {
  return [
    section('Nodes:', nodes, ({ record, graph }) => nodeLine(record, graph), { most }),
    section('Edges:', edges, ({ record, graph }) => edgeLine(record, graph), { most }),
    section('Links:', links, ({ record }) => linkLine(record), { most }),
  ];
}

/** Of the whole map, since the part that is shown says nothing of the rest. */
export function staleNodeLine(state: State): string | false | undefined {
  const ids = mapRecords(state).nodes.flatMap(({ record }) => (isStale(record) ? record.id : []));
  return listed('Stale nodes, whose code has changed', ids, MAX_STALE_NAMED);
}

/** The frontier's own records, and after them those one step away. The rest of the map is there to be queried. */
export function aroundFrontier(state: State): MapRecords {
  const { nodes, edges, links } = mapRecords(state);
  const { active_node_ids: nodeIds = [], active_edge_ids: edgeIds = [] } = state.graph_frontier ?? {};
  const active = new Set([...nodeIds, ...edgeIds]);
  const near = new Set(active);
  const reach = ({ id }: GraphEdge | GraphLink, ...ends: string[]): void => {
    if (active.has(id) || ends.some((end) => active.has(end))) for (const reached of [id, ...ends]) near.add(reached);
  };
  for (const { record } of edges) reach(record, record.source_id, record.target_id);
  for (const { record } of links) reach(record, record.dataflow_node_id, record.architecture_node_id);

  const order = new Map([...near].map((id, index) => [id, index]));
  const nearestFirst = <T extends { record: { id: string } }>(items: T[]): T[] =>
    items
      .filter(({ record }) => near.has(record.id))
      .sort((a, b) => (order.get(a.record.id) ?? 0) - (order.get(b.record.id) ?? 0));
  return { nodes: nearestFirst(nodes), edges: nearestFirst(edges), links: nearestFirst(links) };
}
