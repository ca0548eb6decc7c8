import { stamp } from '@epiphany/rollout';
import { expect, test } from 'vitest';
import { forkRecords, startRecords } from '../src/index.js';

test("a fork keeps the keys that a later release wrote in its parent's records", () => {
  const turn = stamp([
    { type: 'turn_started', payload: { turn_id: 't', kind: 'user', later: [1] } },
    { type: 'turn_completed', payload: { turn_id: 't', status: 'completed', later: { a: null } } },
  ]);
  const parent = [...startRecords({ cwd: '/project', source: 'cli' }, {}, undefined), ...turn];
  const inherited = forkRecords(parent, {}, ({ settings }) => settings).slice(2);
  expect(inherited.map(({ payload }) => payload.later)).toEqual([[1], { a: null }]);
});
