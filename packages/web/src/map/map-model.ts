import type { CodeRef, EpiphanyThreadState } from '@epiphany/protocol';
import { freshnessOf, type Freshness } from '../data/records.js';
import { humanise } from '../ui/wording.js';
import { sharedPrefix } from './shared-prefix.js';

export const graphNames = ['dataflow', 'architecture'] as const;
export type GraphName = (typeof graphNames)[number];

/** What a node, an edge and a link have in common: each can be opened, and can go stale. */
interface MapRecord {
  id: string;
  title: string;
  kind: string;
  purpose?: string;
  mechanism?: string;
  metaphor?: string;
  status?: string;
  code_refs?: CodeRef[];
  freshness: Freshness;
  frontier: boolean;
}

export interface MapNode extends MapRecord {
  graph: GraphName;
  /** Without the start that most titles share. */
  shortTitle: string;
}

/** An edge within a graph, or a link from the dataflow to the architecture. */
export interface Wire extends MapRecord {
  source: string;
  target: string;
  isLink: boolean;
  /** Such as `imports`. */
  relation: string;
  label?: string;
}

export interface MapModel {
  nodes: Map<string, MapNode>;
  wires: Map<string, Wire>;
  /** The wires that touch each node. */
  wiresAt: Map<string, Wire[]>;
}

export const otherEnd = (wire: Wire, id: string): string => (wire.source === id ? wire.target : wire.source);

/** Both graphs and their links as one, indexed for walking. */
export function buildMap({ graphs, graph_frontier: frontier }: EpiphanyThreadState): MapModel {
  const active = new Set([...(frontier?.active_node_ids ?? []), ...(frontier?.active_edge_ids ?? [])]);
  const marks = (record: { id: string; code_refs?: CodeRef[] }) => ({
    freshness: freshnessOf(record),
    frontier: active.has(record.id),
  });
  const map: MapModel = { nodes: new Map(), wires: new Map(), wiresAt: new Map() };
  const addWire = (wire: Omit<Wire, 'title' | 'kind' | 'freshness' | 'frontier'>): void => {
    const [source, target] = [map.nodes.get(wire.source), map.nodes.get(wire.target)];
    if (!source || !target) return;
    const title = `${source.title} → ${target.title}`;
    const whole: Wire = { ...wire, ...marks(wire), title, kind: wire.isLink ? 'Link' : 'Edge' };
    map.wires.set(wire.id, whole);
    for (const id of new Set([source.id, target.id])) map.wiresAt.get(id)?.push(whole);
  };

  for (const graph of graphNames) {
    const nodes = graphs?.[graph]?.nodes ?? [];
    const prefix = sharedPrefix(nodes.map(({ title }) => title));
    for (const node of nodes) {
      const shortTitle = (node.title.startsWith(prefix) && node.title.slice(prefix.length)) || node.title;
      map.nodes.set(node.id, { ...node, ...marks(node), graph, shortTitle, kind: humanise(graph) });
      map.wiresAt.set(node.id, []);
    }
  }
  for (const edge of graphNames.flatMap((graph) => graphs?.[graph]?.edges ?? [])) {
    addWire({
      ...edge,
      source: edge.source_id,
      target: edge.target_id,
      isLink: false,
      relation: edge.kind,
      purpose: edge.label,
    });
  }
  for (const link of graphs?.links ?? []) {
    const ends = { source: link.dataflow_node_id, target: link.architecture_node_id };
    addWire({ ...link, ...ends, isLink: true, relation: link.relationship ?? 'link' });
  }
  return map;
}
