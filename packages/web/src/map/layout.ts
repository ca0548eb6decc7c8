import { Graph, layout as runDagre, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';

export const NODE_WIDTH = 160;
export const NODE_HEIGHT = 68;
export const GAP = { x: 22, y: 52 };
const LANE = { gap: 24, padding: 20, heading: 40 };
/** The room between the cards of two lanes. */
export const BETWEEN_LANES = LANE.gap + 2 * LANE.padding;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Shape {
  ids: string[];
  edges: { id: string; source: string; target: string }[];
}

export interface Layout {
  width: number;
  height: number;
  /** Each node's top left corner. */
  corners: Map<string, Point>;
  /** Where an edge crosses the rows between its ends, if room was made for it. */
  bends: Map<string, Point[]>;
}

function layered({ ids, edges }: Shape): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ acyclicer: 'greedy', nodesep: GAP.x, edgesep: 12, ranksep: GAP.y });
  for (const id of ids) graph.setNode(id, { width: NODE_WIDTH, height: NODE_HEIGHT });
  for (const { id, source, target } of edges) graph.setEdge(source, target, {}, id);
  runDagre(graph);
  const corner = (id: string): Point => {
    const { x = 0, y = 0 } = graph.node(id);
    return { x: x - NODE_WIDTH / 2, y: y - NODE_HEIGHT / 2 };
  };
  // Dagre's points alternate: an end, then one in a gap, one in a row, one in a gap, and so on.
  const inRows = (points: Point[] = []): Point[] => points.slice(1, -1).filter((_, index) => index % 2 === 1);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    corners: new Map(ids.map((id) => [id, corner(id)])),
    bends: new Map(edges.map(({ id, source, target }) => [id, inRows(graph.edge(source, target, id).points)])),
  };
}

/** The nodes of each row, from the top down and from left to right. */
export function rowsOf(corners: Map<string, Point>): { y: number; ids: string[]; xs: number[] }[] {
  const rows: ReturnType<typeof rowsOf> = [];
  for (const [id, { x, y }] of [...corners].toSorted(([, a], [, b]) => a.y - b.y || a.x - b.x)) {
    if (rows.at(-1)?.y !== y) rows.push({ y, ids: [], xs: [] });
    rows.at(-1)?.ids.push(id);
    rows.at(-1)?.xs.push(x);
  }
  return rows;
}

/** Dagre puts all of a hub's neighbours in one row. If that grows too wide, its order is kept and its rows are wrapped. */
function layOutComponent(shape: Shape, columns: number): Layout {
  const loose = layered(shape);
  const pitch = { x: NODE_WIDTH + GAP.x, y: NODE_HEIGHT + GAP.y };
  if (loose.width <= (columns + 0.5) * pitch.x) return loose;

  const rows = rowsOf(loose.corners).flatMap(({ ids }) => {
    const parts = Math.ceil(ids.length / columns);
    return Array.from({ length: parts }, (_, part) => ids.filter((_id, index) => index % parts === part));
  });
  const longest = Math.max(...rows.map((row) => row.length));
  const corners = new Map<string, Point>();
  for (const [line, row] of rows.entries()) {
    const indent = (longest - row.length) / 2;
    for (const [index, id] of row.entries()) corners.set(id, { x: (indent + index) * pitch.x, y: line * pitch.y });
  }
  return { width: longest * pitch.x - GAP.x, height: rows.length * pitch.y - GAP.y, corners, bends: new Map() };
}

function components({ ids, edges }: Shape): Shape[] {
  const unseen = new Set(ids);
  const found: Shape[] = [];
  for (const start of unseen) {
    const members = new Set([start]);
    for (const id of members) {
      unseen.delete(id);
      for (const { source, target } of edges) if (source === id || target === id) members.add(source).add(target);
    }
    found.push({ ids: ids.filter((id) => members.has(id)), edges: edges.filter(({ source }) => members.has(source)) });
  }
  return found.toSorted((a, b) => b.ids.length - a.ids.length);
}

function place(whole: Layout, part: Layout, at: Point): void {
  const move = ({ x, y }: Point): Point => ({ x: x + at.x, y: y + at.y });
  for (const [id, corner] of part.corners) whole.corners.set(id, move(corner));
  for (const [id, bends] of part.bends) whole.bends.set(id, bends.map(move));
  whole.width = Math.max(whole.width, at.x + part.width);
  whole.height = Math.max(whole.height, at.y + part.height);
}

const emptyLayout = (): Layout => ({ width: 0, height: 0, corners: new Map(), bends: new Map() });

/** Lays out each connected part, and sets the parts in rows, like words. */
function layOutGraph(shape: Shape, columns: number): Layout {
  const parts = components(shape).map((component) => layOutComponent(component, columns));
  const room = Math.max(columns * (NODE_WIDTH + GAP.x), ...parts.map((part) => part.width));
  const whole = emptyLayout();
  let at = { x: 0, y: 0 };
  for (const part of parts) {
    if (at.x + part.width > room) at = { x: 0, y: whole.height + GAP.y };
    place(whole, part, at);
    at = { x: at.x + part.width + GAP.x, y: at.y };
  }
  return whole;
}

/** The graphs side by side, each in a lane, with edges pointing down. */
export function layOut(graphs: Shape[]): Layout & { lanes: Box[] } {
  const parts = graphs.map((shape) => layOutGraph(shape, Math.max(4, Math.ceil(Math.sqrt(shape.ids.length)))));
  const height = Math.max(0, ...parts.map((part) => part.height)) + LANE.heading + 2 * LANE.padding;
  const whole = emptyLayout();
  const lanes: Box[] = [];
  let x = 0;
  for (const part of parts) {
    const width = part.width + 2 * LANE.padding;
    place(whole, part, { x: x + LANE.padding, y: LANE.heading + LANE.padding });
    lanes.push({ x, y: 0, width, height });
    x += width + LANE.gap;
  }
  return { ...whole, width: x - LANE.gap, height, lanes };
}
