interface Edge {
  source: string;
  target: string;
  relation: string;
}

/** Laying out takes time that grows quickly with the edges, and more than these cannot be told apart anyway. */
const MAX_EDGES = 120;

/**
 * The edges that give a graph its shape. One is left out when others of its kind lead the same way, as when A imports C
 * but also B, which imports C. What could be reached before still can be, cycles included.
 */
export function backbone<E extends Edge>(edges: E[]): E[] {
  const leaving = new Map<string, Set<E>>();
  for (const edge of edges) leaving.set(edge.source, (leaving.get(edge.source) ?? new Set<E>()).add(edge));

  const hasDetour = (edge: E): boolean => {
    const reached = new Set([edge.source]);
    for (const id of reached) {
      for (const next of leaving.get(id) ?? []) {
        if (next !== edge && next.relation === edge.relation) reached.add(next.target);
      }
      if (reached.has(edge.target)) return true;
    }
    return false;
  };

  const kept: E[] = [];
  for (const edge of edges) {
    if (hasDetour(edge)) leaving.get(edge.source)?.delete(edge);
    else kept.push(edge);
  }
  return kept.slice(0, MAX_EDGES);
}
