import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anchoredRecords, clip, mapAnchoredRecords, threadStateSchema } from '../src/index.js';

const state = {
  revision: 1,
  invariants: [{ id: 'rule', description: 'A rule', status: 'assumed' }],
  graphs: {
    architecture: {
      nodes: [{ id: 'a', title: 'A' }],
      edges: [{ id: 'edge', source_id: 'a', target_id: 'a', kind: 'calls' }],
    },
    dataflow: { nodes: [{ id: 'd', title: 'D' }] },
    links: [{ id: 'link', dataflow_node_id: 'd', architecture_node_id: 'a' }],
  },
  observations: [{ id: 'seen', summary: 'Seen', source_kind: 'search', status: 'pending' }],
  recent_evidence: [{ id: 'proof', kind: 'note', status: 'ok', summary: 'Read' }],
};

test('a state keeps the keys that a later release added', () => {
  const later = { ...state, mood: 'calm', invariants: [{ ...state.invariants[0], owner: 'ada' }] };
  expect(threadStateSchema.parse(later)).toEqual(later);
});

test('every record that can hold code refs is found', () => {
  expect(anchoredRecords(state).map(({ id }) => id)).toEqual(['rule', 'a', 'edge', 'd', 'link', 'seen', 'proof']);
});

test('mapping records shares all that it does not change', () => {
  expect(mapAnchoredRecords(state, (record) => record)).toBe(state);
  const mapped = mapAnchoredRecords(state, (record) => (record.id === 'd' ? { ...record, title: 'New' } : record));
  expect(mapped.graphs.dataflow).toEqual({ nodes: [{ id: 'd', title: 'New' }] });
  expect(mapped.graphs.architecture).toBe(state.graphs.architecture);
  expect(mapped.invariants).toBe(state.invariants);
});

test('clipped text fits its length, and is never cut inside a character', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 1, max: 20 }), (text, length) => {
      const clipped = clip(text, length);
      expect(clipped.length).toBeLessThanOrEqual(length);
      expect(clipped.isWellFormed()).toBe(true);
      expect(clipped === text || text.startsWith(clipped.slice(0, -1))).toBe(true);
    }),
    { seed: 1 },
  );
});
