import { isOutdated } from '../data/records.js';
import { otherEnd, type GraphName, type MapModel, type MapNode, type Wire } from './map-model.js';

/** A map up to this size is drawn whole. */
const WHOLE_MAP = 60;
/** A larger one is drawn this many nodes at a time, which stay legible on one screen. */
const NEIGHBOURHOOD = 24;

export interface Neighbourhood {
  /** In the map's order, so that the same nodes always get the same layout. */
  nodes: MapNode[];
  wires: Wire[];
  /** How many there are to choose from. */
  total: number;
}

const urgency = (node: MapNode): number => (node.frontier ? 2 : 0) + Number(isOutdated(node));

/** The nodes to draw: those nearest `focusIds` or, with no focus, nearest the frontier and what is stale. */
export function neighbourhood(map: MapModel, focusIds: string[], graph?: GraphName): Neighbourhood {
  const candidates = [...map.nodes.values()].filter((node) => !graph || node.graph === graph);
  const eligible = new Set(candidates.map((node) => node.id));
  let chosen = eligible;

  if (candidates.length > WHOLE_MAP) {
    const degree = (node: MapNode): number => map.wiresAt.get(node.id)?.length ?? 0;
    const ranked = candidates.toSorted((a, b) => urgency(b) - urgency(a) || degree(b) - degree(a));
    const focus = focusIds.filter((id) => eligible.has(id));
    const urgent = ranked.filter(urgency).slice(0, NEIGHBOURHOOD);
    chosen = new Set(focus.length > 0 ? focus : urgent.map((node) => node.id));
    const spread = (): void => {
      // A set's iterator visits what is added meanwhile, which makes this a breadth-first walk.
      for (const id of chosen) {
        for (const wire of map.wiresAt.get(id) ?? []) {
          if (chosen.size >= NEIGHBOURHOOD) return;
          if (eligible.has(otherEnd(wire, id))) chosen.add(otherEnd(wire, id));
        }
      }
    };
    spread();
    for (const node of focus.length > 0 ? [] : ranked) {
      if (chosen.size >= NEIGHBOURHOOD) break;
      chosen.add(node.id);
      spread();
    }
  }

  return {
    nodes: candidates.filter((node) => chosen.has(node.id)),
    wires: [...map.wires.values()].filter((wire) => chosen.has(wire.source) && chosen.has(wire.target)),
    total: candidates.length,
  };
}
