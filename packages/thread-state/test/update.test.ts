import { failure } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

test('a refused update names each bad field, and changes nothing', async () => {
  const rig = startRig();
  const threadId = await rig.thread();
  const code_refs = [{ path: '../outside' }];
  const bad = { objective: 'Fine', colour: 1, active_subgoal_id: 'none', invariants: [{ id: 'a', code_refs }] };
  const error = await rig.update(threadId, bad).catch((thrown) => thrown);
  for (const path of ['colour', 'active_subgoal_id', 'invariants[0].description', 'invariants[0].code_refs[0].path']) {
    expect(error).toMatchObject(failure('invalidPatch', path));
  }
  for (const empty of [{}, null, 'text', { objective: 'x'.repeat(9 << 20) }]) {
    await expect(rig.update(threadId, empty)).rejects.toMatchObject(failure('invalidPatch'));
  }
  expect([await rig.state(threadId), rig.eventsOf('stateUpdated')]).toEqual([null, []]);
});

test('pinning warns when the rules no longer fit in the block', async () => {
  const rig = startRig();
  const threadId = await rig.thread();
  const pin = (id) =>
    rig.update(threadId, { invariants: [{ id, description: 'word '.repeat(900), status: 'assumed' }] });
  expect((await pin('one')).warnings).toEqual([]);
  expect((await pin('two')).warnings).toEqual([expect.stringContaining('1 of your rules')]);
});
