// A workspace with a small map, for the tests of each layer that reads one.
export const MAP = '.epiphany/map.json';
export const source = 'export const price = (item) => item.cents / 100;\n';
export const nodes = [
  { id: 'price', title: 'Price', code_refs: [{ path: 'price.js', start_line: 1, end_line: 1 }] },
  { id: 'cart', title: 'Cart' },
];
export const invariants = [{ id: 'cents', description: 'Money is in cents', status: 'verified' }];
export const mapText = JSON.stringify({ format_version: 1, invariants, graphs: { architecture: { nodes } } }, null, 2);
export const files = { 'price.js': source, [MAP]: mapText };
