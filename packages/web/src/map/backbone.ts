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

  // In a cycle any edge could go. Those against the general flow are tried first, so that the rest still reads downwards.
  const balance = new Map<string, number>();
  for (const { source, target } of edges) {
    balance.set(source, (balance.get(source) ?? 0) + 1);
    balance.set(target, (balance.get(target) ?? 0) - 1);
  }
  const slope = ({ source, target }: E): number => (balance.get(source) ?? 0) - (balance.get(target) ?? 0);
  for (const edge of edges.toSorted((a, b) => slope(a) - slope(b))) {
    if (hasDetour(edge)) leaving.get(edge.source)?.delete(edge);
  }
  return edges.filter((edge) => leaving.get(edge.source)?.has(edge)).slice(0, MAX_EDGES);
}
