import { readFileSync } from 'node:fs';
import { stateDeltaSchema, threadStateSchema } from '@epiphany/protocol';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyDelta, changedFields, diffStates } from '../src/index.js';
import { anyState, byUser, note, sample, throughJson, times } from './states.js';

const stored = (before, after) => stateDeltaSchema.parse(throughJson(diffStates(before, after) ?? []));

it('leads from any state to any other, through JSON', () => {
  fc.assert(
    fc.property(fc.option(anyState, { nil: undefined }), anyState, (before, after) => {
      expect(applyDelta(before, stored(before, after))).toStrictEqual(throughJson(after));
    }),
    { seed: 5, numRuns: 300 },
  );
});

it('reproduces any reordering, also of a list with doubled ids', () => {
  const list = fc.oneof(fc.shuffledSubarray('abcdefg'.split('')), fc.array(fc.constantFrom('a', 'b')));
  const state = list.map((ids) => ({ revision: 0, observations: ids.map(note) }));
  fc.assert(
    fc.property(state, state, (before, after) => {
      expect(applyDelta(before, stored(before, after))).toEqual(after);
    }),
    { seed: 6, numRuns: 500 },
  );
});

it('gives a valid state when an earlier delta was lost', () => {
  fc.assert(
    fc.property(anyState, anyState, anyState, (other, before, after) => {
      threadStateSchema.parse(applyDelta(other, stored(before, after)));
    }),
    { seed: 7 },
  );
});

it('changes the right record when an earlier delta was lost', () => {
  const lost = byUser(sample, { observations: [note('lost')] });
  const later = byUser(lost, { observations: [{ id: 'why', status: 'discarded' }] });
  expect(applyDelta(sample, stored(lost, later)).observations).toEqual([
    { ...sample.observations[0], status: 'discarded' },
  ]);
});

it('holds only the record that changed', () => {
  const nodes = (list) => ({ graphs: { architecture: { nodes: list } } });
  const large = byUser(undefined, nodes(times(2000, (n) => ({ id: `n${n}`, title: 'Node' }))));
  expect(diffStates(large, byUser(large, nodes([{ id: 'n900', title: 'New' }])))).toEqual([
    {
      op: 'edit',
      at: ['graphs', 'architecture', 'nodes'],
      put: [{ record: { id: 'n900', title: 'New', origin: 'user' } }],
    },
  ]);
});

it('is undefined for equal states', () => {
  expect(diffStates(sample, { ...throughJson(sample), churn: undefined })).toBeUndefined();
});

it('names the top-level fields that changed, without the two that always do', () => {
  const after = {
    ...byUser(sample, { scratch: { summary: 'a', hypothesis: 'b' }, objective: null }),
    revision: 4,
    last_updated_turn_id: 't',
  };
  expect(changedFields(diffStates(sample, after))).toEqual(['objective', 'scratch']);
});

it('neither throws nor pollutes on a damaged delta', () => {
  const delta = [
    { op: 'set', at: ['__proto__', 'bad'], value: 1 },
    { op: 'edit', at: ['objective', 'x'], put: [{ record: {}, after: 'gone' }], drop: ['y'] },
  ];
  expect([applyDelta(sample, delta).bad, {}.bad]).toEqual([undefined, undefined]);
});

it('replays deltas as they were first stored', () => {
  const deltas = JSON.parse(readFileSync(new URL('fixtures/deltas.json', import.meta.url), 'utf8'));
  expect(deltas.map((delta) => stateDeltaSchema.parse(delta)).reduce(applyDelta, undefined)).toEqual({
    revision: 2,
    subgoals: [
      { id: 'c', title: 'C', status: 'active' },
      { id: 'a', title: 'A', status: 'done' },
    ],
    ledger: {
      requests: [
        { turn_id: 't', text: 'Go', status: 'open' },
        { turn_id: 't', text: 'Faster', status: 'open', steer: 1 },
      ],
    },
  });
});
