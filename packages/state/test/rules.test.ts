import { describe, expect, it } from 'vitest';
import { keepRules, stateFromMap } from '../src/index.js';
import { byModel, byUser, note, ran, sample } from './states.js';

const rule = (id) => ({ id, description: `Rule ${id}`, status: 'assumed' });

it("loads a map's invariants as the user's and as assumed, whatever the file says", () => {
  expect(stateFromMap({ invariants: [{ ...rule('a'), status: 'verified', origin: 'model' }] })).toEqual({
    revision: 0,
    invariants: [{ ...rule('a'), origin: 'user' }],
  });
  expect(stateFromMap({ graphs: sample.graphs })).toEqual({ revision: 0, graphs: sample.graphs });
});

describe('after a rewind', () => {
  it("the user's rules and mode are as before it, and the model's are not", () => {
    const pinned = byUser(sample, { invariants: [rule('new')], remove: ['green'], mode: { name: 'enforce' } });
    const state = keepRules(byModel(pinned, { invariants: [rule('own')], objective: 'Other' }), sample);
    expect(state).toEqual(pinned);
  });

  it('a status goes with the evidence that was undone', () => {
    expect(keepRules(ran(sample, 'run', 'npm test'), sample)).toBe(sample);
  });

  it('a thread that became plain gets a state only if there is something to keep', () => {
    expect(keepRules(byUser(undefined, { objective: 'x' }), undefined)).toBeUndefined();
    expect(keepRules(sample, undefined)).toEqual({ revision: 0, invariants: sample.invariants, mode: sample.mode });
  });

  it('a rule whose id belongs to a restored record gets another', () => {
    const state = keepRules(
      byUser(undefined, { invariants: [rule('x')] }),
      byUser(undefined, { observations: [note('x')] }),
    );
    expect([state.invariants[0].id, state.observations[0].id]).toEqual(['x-2', 'x']);
  });
});
