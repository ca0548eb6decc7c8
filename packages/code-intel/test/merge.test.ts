import type { GraphEdge, GraphNode } from '@epiphany/protocol';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mapOf, mergeMaps } from '../src/index.js';

const map = (nodes: GraphNode[], edges: GraphEdge[] = []) => mapOf({ graphs: { architecture: { nodes, edges } } });
const [a, b, c] = [
  { id: 'a', title: 'A' },
  { id: 'b', title: 'B' },
  { id: 'c', title: 'C' },
];
const edge = { id: 'e', source_id: 'a', target_id: 'b', kind: 'calls' };

it('takes changes to different records and fields from both sides', () => {
  const merged = mergeMaps(map([a, b]), map([{ ...a, purpose: 'Ours' }]), map([{ ...a, title: 'Theirs' }, b, c]));
  expect(merged).toEqual({ map: map([{ id: 'a', title: 'Theirs', purpose: 'Ours' }, c]), conflicts: [] });
});

it("reports a field that both changed, and keeps the teammate's", () => {
  const theirs = map([{ ...a, title: 'Theirs' }]);
  expect(mergeMaps(map([a]), map([{ ...a, title: 'Ours' }]), theirs)).toEqual({
    map: theirs,
    conflicts: [{ id: 'a', field: 'title', ours: 'Ours', theirs: 'Theirs' }],
  });
});

it('compares the paths that a rule protects by their text', () => {
  const rule = (...protect: string[]) => ({
    invariants: [{ id: 'r', description: 'R', status: 'assumed' as const, protect }],
  });
  expect(mergeMaps(rule('db'), rule('db'), rule('db'))).toEqual({ map: mapOf(rule('db')), conflicts: [] });
  expect(mergeMaps(rule('db'), rule('db', 'docs'), rule('db'))).toEqual({
    map: mapOf(rule('db', 'docs')),
    conflicts: [],
  });
  expect(mergeMaps(rule('db'), {}, rule('db'))).toEqual({ map: mapOf({}), conflicts: [] });
  expect(mergeMaps(rule('db'), rule('a'), rule('b')).conflicts).toMatchObject([{ field: 'protect' }]);
});

it.each([
  ['we removed what they changed', map([a]), map([a, { ...b, title: 'New' }])],
  ['they removed what we changed', map([a, { ...b, title: 'New' }]), map([a])],
  ['we removed what they built on', map([a]), map([a, b], [edge])],
  ['they removed what we built on', map([a, b], [edge]), map([a])],
])('reports that %s, and keeps the map whole', (_, ours, theirs) => {
  const merged = mergeMaps(map([a, b]), ours, theirs);
  expect(merged.map).toEqual(theirs);
  expect(merged.conflicts).toContainEqual(expect.objectContaining({ id: 'b', field: 'record' }));
});

it('reports an id that each side gave to another kind of record', () => {
  const ours = { invariants: [{ id: 'a', description: 'Rule', status: 'assumed' as const }] };
  expect(mergeMaps(undefined, ours, map([a]))).toMatchObject({
    map: map([a]),
    conflicts: [{ id: 'a', field: 'record' }],
  });
});

it('sees no conflict in a ref that we only anchored, or that only followed its code', () => {
  const at = (start_line: number, fingerprint?: string) =>
    map([{ ...a, code_refs: [{ path: 'a.ts', start_line, fingerprint }] }]);
  expect(mergeMaps(at(1), at(1, 'x'), at(9))).toEqual({ map: at(9), conflicts: [] });
  expect(mergeMaps(at(1), at(1, 'x'), at(1))).toEqual({ map: at(1, 'x'), conflicts: [] });
  expect(mergeMaps(at(1, 'x'), at(5, 'y'), at(3, 'x'))).toEqual({ map: at(5, 'y'), conflicts: [] });
  expect(mergeMaps(at(1, 'x'), at(5, 'y'), at(3, 'z')).conflicts).toHaveLength(1);
});

it('takes a lone change whole, and never leaves an edge without its ends', () => {
  const node = fc.record({
    id: fc.constantFrom('a', 'b', 'c'),
    title: fc.constantFrom('x', 'y'),
    purpose: fc.constantFrom('p', undefined),
  });
  const maps = fc
    .tuple(fc.uniqueArray(node, { selector: ({ id }) => id }), fc.nat(), fc.nat())
    .map(([nodes, from, to]) => {
      const [source, target] = [nodes[from % 4], nodes[to % 3]];
      return map(nodes, source && target ? [{ ...edge, source_id: source.id, target_id: target.id }] : []);
    });
  const property = fc.property(maps, maps, maps, (base, ours, theirs) => {
    expect(mergeMaps(base, ours, base)).toEqual({ map: ours, conflicts: [] });
    expect(mergeMaps(base, base, theirs)).toEqual({ map: theirs, conflicts: [] });
    const { nodes = [], edges = [] } = mergeMaps(base, ours, theirs).map.graphs?.architecture ?? {};
    expect(nodes.map(({ id }) => id)).toEqual(
      expect.arrayContaining(edges.flatMap((each) => [each.source_id, each.target_id])),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
