import { isOutdated } from '../data/records.js';
import { backbone } from './backbone.js';
import { curveBetween, findBends, linkCurve, type Curve } from './curve.js';
import { BETWEEN_LANES, rowsOf, type Layout, type Point, type Shape } from './layout.js';
import { graphNames, type GraphName, type Wire } from './map-model.js';
import type { Neighbourhood } from './neighbourhood.js';

export interface NamedShape extends Shape {
  graph: GraphName;
}

/** All that a layout depends on, and no more: a node that is reworded or goes stale stays where it is. */
export function shapesOf({ nodes, wires }: Neighbourhood): NamedShape[] {
  return graphNames.flatMap((graph) => {
    const ids = new Set(nodes.filter((node) => node.graph === graph).map((node) => node.id));
    const own = wires.filter((wire) => !wire.isLink && ids.has(wire.source) && ids.has(wire.target));
    // In a dataflow a short cut is a path of its own, so only the very same step counts as a detour.
    const steps = own.map((wire) =>
      graph === 'dataflow' ? { ...wire, relation: `${wire.source} ${wire.target}` } : wire,
    );
    const edges = backbone(steps).map(({ id, source, target }) => ({ id, source, target }));
    return ids.size > 0 ? { graph, ids: [...ids], edges } : [];
  });
}

export interface DrawnWire {
  wire: Wire;
  curve: Curve;
  /** It is selected, or touches the node that is. */
  near: boolean;
}

/** The backbone and the links, and of the other edges those that are selected, stale or on the frontier. */
export function drawnWires(
  wires: Wire[],
  shapes: Shape[],
  { corners, bends }: Layout,
  selectedId?: string,
): DrawnWire[] {
  const shaping = new Set(shapes.flatMap(({ edges }) => edges.map(({ id }) => id)));
  const rows = rowsOf(corners);
  const laneEdge = Math.min(...(shapes.at(-1)?.ids ?? []).map((id) => corners.get(id)?.x ?? Infinity));
  const cards = [...corners.values()];
  const links = wires.filter(({ isLink }) => isLink);
  const route = (wire: Wire, source: Point, target: Point): Curve => {
    if (!wire.isLink) return curveBetween(source, target, bends.get(wire.id) ?? findBends(source, target, rows), cards);
    // Each has a line of its own to climb on, so that two do not read as one.
    const x = laneEdge - BETWEEN_LANES * (0.15 + (0.7 * (links.indexOf(wire) + 1)) / (links.length + 1));
    return linkCurve(source, target, x, cards);
  };
  const drawn = wires.flatMap((wire) => {
    const [source, target] = [corners.get(wire.source), corners.get(wire.target)];
    const near = [wire.id, wire.source, wire.target].some((id) => id === selectedId);
    const wanted = near || wire.isLink || wire.frontier || isOutdated(wire) || shaping.has(wire.id);
    return source && target && wanted ? { wire, near, curve: route(wire, source, target) } : [];
  });
  // What is near goes on top.
  return drawn.toSorted((a, b) => Number(a.near) - Number(b.near));
}
