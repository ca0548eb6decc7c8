import { expect, test } from 'vitest';
import { stateChanges } from '../src/timeline/state-changes.js';

const subgoal = (id, status) => ({ id, title: `Step ${id}`, status });
const withRef = (ref) => ({
  revision: 1,
  graphs: {
    architecture: { nodes: [{ id: 'n', title: 'Cart', code_refs: [{ path: 'cart.ts', fingerprint: 'a', ...ref }] }] },
  },
});

test('records are told apart by id, and a changed one lists only what changed', () => {
  const before = { revision: 1, subgoals: [subgoal('a', 'active'), subgoal('b', 'pending')] };
  const after = { revision: 2, objective: 'Ship', subgoals: [subgoal('c', 'pending'), subgoal('a', 'done')] };
  expect(stateChanges(before, after)).toEqual([
    { verb: 'added', kind: 'Objective', fields: [{ field: 'text', after: 'Ship' }] },
    { verb: 'added', kind: 'Subgoal', name: 'Step c', fields: [] },
    {
      verb: 'changed',
      kind: 'Subgoal',
      name: 'Step a',
      fields: [{ field: 'status', before: 'active', after: 'done' }],
    },
    { verb: 'removed', kind: 'Subgoal', name: 'Step b', fields: [] },
  ]);
});

test('what the harness derives or records is no change', () => {
  const later = {
    ...withRef({ freshness: 'stale', start_line: 9 }),
    ledger: { files: [] },
    graph_frontier: { dirty_paths: ['cart.ts'] },
  };
  expect(stateChanges(withRef({}), later)).toEqual([]);
});

test('a new fingerprint alone is a reanchoring', () => {
  expect(stateChanges(withRef({}), withRef({ fingerprint: 'b' }))).toMatchObject([
    { verb: 'reanchored', name: 'Cart' },
  ]);
});
