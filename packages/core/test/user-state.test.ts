import { call } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig, update } from './rig.js';

const nodes = (...list) => ({ graphs: { architecture: { nodes: list } } });
const plan = (...steps) => call('update_plan', { plan: steps.map(([step, status]) => ({ step, status })) });

test("an undo keeps what the user wrote in the state, field by field, and drops the model's", async () => {
  const rig = await startRig();
  const threadId = await rig.thread({
    objective: 'First',
    subgoals: [{ id: 'a', title: 'A', status: 'pending' }],
    ...nodes({ id: 'gone', title: 'Gone' }),
  });
  await rig.turn(
    threadId,
    'one',
    update({
      subgoals: [{ id: 'a', status: 'done' }],
      scratch: { summary: 'model' },
      ...nodes({ id: 'm', title: 'M' }, { id: 'n', title: 'N' }),
    }),
  );
  await rig.update(threadId, {
    objective: 'Mine',
    subgoals: [
      { id: 'a', title: 'A, reworded' },
      { id: 'b', title: 'B', status: 'pending' },
    ],
    graphs: {
      architecture: { nodes: [{ id: 'u', title: 'U' }], edges: [{ source_id: 'u', target_id: 'm', kind: 'calls' }] },
    },
    remove: ['gone'],
  });
  const before = await rig.state(threadId);
  const { epiphanyState: state } = (await rig.rewind(threadId, { numTurns: 1, keepRules: true })).thread;
  expect(state).toMatchObject({
    objective: 'Mine',
    subgoals: [{ title: 'A, reworded', status: 'pending' }, { id: 'b' }],
    graphs: { architecture: { edges: [{ target_id: 'm' }] } },
  });
  expect([state.scratch, state.ledger, state.graphs.architecture.nodes.map(({ id }) => id).sort()]).toEqual([
    undefined,
    undefined,
    ['m', 'u'],
  ]);
  expect((await rig.redo(threadId)).thread.epiphanyState).toEqual({
    ...before,
    revision: expect.any(Number),
  });
});

test.each([
  ['the objective', { objective: 'Mine' }, { objective: 'Theirs' }],
  ['a field of a record', nodes({ id: 'n', title: 'Mine' }), nodes({ id: 'n', title: 'Theirs' })],
  ['a record, by removing it', nodes({ id: 'n', title: 'Mine' }), { remove: ['n'] }],
])('the model cannot overwrite %s before it has seen the change', async (_, users, models) => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'First', ...nodes({ id: 'n', title: 'First' }) });
  await rig.turn(threadId, 'one', async () => (await rig.update(threadId, users), update(models)), update(models));
  expect(rig.outputs()).toEqual([
    expect.stringMatching(/refused.*the user has just set this to "Mine"/s),
    expect.stringContaining('Revision'),
  ]);
});

test('the model may change another field of the same record, and still hears of the first', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ subgoals: [{ id: 'a', title: 'First', status: 'pending' }] });
  const meanwhile = async () => (
    await rig.update(threadId, { subgoals: [{ id: 'a', title: 'Mine' }] }),
    update({ subgoals: [{ id: 'a', status: 'done' }] })
  );
  await rig.turn(threadId, 'one', meanwhile);
  expect([(await rig.state(threadId)).subgoals, rig.sent().at(-1)]).toMatchObject([
    [{ title: 'Mine', status: 'done' }],
    expect.stringContaining('Mine'),
  ]);
});

test('a plan neither drops nor rewords a step that the user edited', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Aim' });
  const steps = async () => (await rig.state(threadId)).subgoals.map(({ title, status }) => `${title} ${status}`);
  await rig.turn(threadId, 'one', plan(['Parse', 'pending'], ['Print', 'pending']));
  await rig.update(threadId, { subgoals: [{ id: 'step-1', title: 'Parse, with no regex' }] });
  await rig.turn(threadId, 'two', plan(['Parse', 'in_progress'], ['Print', 'pending']));
  expect(await steps()).toEqual(['Parse, with no regex active', 'Print pending']);
  await rig.turn(threadId, 'three', plan(['Ship', 'pending']));
  expect(await steps()).toEqual(['Parse, with no regex active', 'Ship pending']);
});

test('a fork from the latest turn has the rules pinned since, and one from an earlier turn does not', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Aim' });
  const turns = [await rig.turn(threadId, 'one'), await rig.turn(threadId, 'two')];
  await rig.compact(threadId);
  await rig.update(threadId, { invariants: [{ id: 'db', description: 'Leave db/ alone', status: 'assumed' }] });
  const rulesOfFork = async ({ id }) => (await rig.fork(threadId, { lastTurnId: id })).epiphanyState.invariants;
  expect([await rulesOfFork(turns[0]), await rulesOfFork(turns[1])]).toMatchObject([undefined, [{ id: 'db' }]]);
});
