// A function, and a node that is anchored to it, for the tests of each layer that judges freshness.

export const total =
  'function total(items) {\n  const sum = items.reduce((a, b) => a + b.price, 0);\n  return round(sum * TAX);\n}\n';
export const edited = total.replace('b.price', 'b.cost');
export const files = { 'cart.js': total };
export const code_refs = [{ path: 'cart.js', start_line: 1, end_line: 4 }];

/** The patch that sets these fields of the node. */
export const node = (fields: object) => ({ graphs: { architecture: { nodes: [{ id: 'total', ...fields }] } } });
export const patch = node({ title: 'Total', code_refs });

export const refIn = (state: { graphs: { architecture: { nodes: { code_refs: unknown[] }[] } } }): unknown =>
  state.graphs.architecture.nodes[0]?.code_refs[0];
