import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, refusal, text, writeFiles } from '@epiphany/test-kit';
import { call, gate, patch, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { connect, startRig } from './rig.js';

const WAIT = 'echo begun; until [ -e go ]; do sleep 0.02; done';
const itemsOf = async (rig, threadId, turn = 0) => (await rig.read(threadId)).turns[turn].items;
const words = (item) => item.text ?? item.content[0]?.text ?? item.summary[0];

test('an answer is read as far as it has come, stays above its steer, and is kept for the model when it is stopped', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  const { turnId, ended } = await rig.begin(threadId, 'Go', { reasoning: 'Hm', text: ['Half ', 'of it'], stall: true });
  await rig.client.until('item/agentMessage/delta', ({ delta }) => delta === 'of it');
  await rig.request('turn/steer', { threadId, expectedTurnId: turnId, input: text('No') });
  const seen = ['Go', 'Hm', 'Half of it', 'No'];
  expect((await itemsOf(rig, threadId)).map(words)).toEqual(seen);

  await rig.request('turn/interrupt', { threadId, turnId });
  await ended();
  const { items } = (await rig.restart(threadId)).turns[0];
  expect([items.map(words), items[2].stopped]).toEqual([seen, true]);
  await rig.turn(threadId, 'Go on');
  expect(rig.sent()).toContain('Half of it');
});

test('a call that cannot be worked out is a failed item, with its reason', async () => {
  const rig = await startRig({ files: { 'a.txt': 'one\n' } });
  const threadId = await rig.thread();
  const steps = [
    patch('*** Update File: a.txt', '@@', '-two', '+three'),
    shell('ls', { workdir: 'none' }),
    call('no', {}),
  ];
  await rig.turn(threadId, 'Go', ...steps);
  expect((await itemsOf(rig, threadId)).slice(1, -1)).toMatchObject([
    { status: 'failed', changes: [{ path: expect.stringMatching(/a\.txt$/) }], reason: expect.stringContaining('two') },
    { status: 'failed', error: { message: expect.stringContaining('none') } },
    { status: 'failed', error: { message: expect.stringContaining('There is no tool') } },
  ]);
});

test('a command that outlives its turn and its client runs on, and its real end outlasts a later rewind', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'Go', shell(`${WAIT}; echo broken; exit 3`, { yield_time_ms: 0 }));
  await rig.turn(threadId, 'Later');
  await rig.request('thread/unsubscribe', { threadId });
  await eventually(async () => (await itemsOf(rig, threadId))[1].aggregatedOutput);
  expect((await itemsOf(rig, threadId))[1]).toMatchObject({ status: 'inProgress', aggregatedOutput: 'begun\n' });

  writeFiles(rig.cwd, { go: '' });
  await eventually(async () => (await rig.request('thread/loaded/list', {})).data.length === 0);
  await rig.request('thread/resume', { threadId });
  await rig.request('thread/rollback', { threadId, numTurns: 1 });
  const [, command, answer] = await itemsOf(rig, threadId);
  expect(command).toMatchObject({ status: 'failed', exitCode: 3, aggregatedOutput: 'begun\nbroken\n' });
  expect([command.stopped, answer.type]).toEqual([undefined, 'agentMessage']);
});

test('an approval waits for a client, everyone hears of it, and leave outlasts the unloading of its thread', async () => {
  const rig = await startRig({ config: 'approval_policy = "untrusted"' });
  const onlooker = await connect(rig.server);
  const threadId = await rig.thread();
  const held = gate();
  await rig.begin(threadId, 'Go', { ...held.step, ...shell('touch one') });
  await rig.request('thread/unsubscribe', { threadId });
  held.open();
  await onlooker.until('thread/status/changed', ({ status }) => status.activeFlags?.length > 0);

  onlooker.handle('item/commandExecution/requestApproval', () => ({ decision: 'acceptForSession' }));
  await onlooker.request('thread/epiphany/follow', { threadId });
  await onlooker.until('turn/completed');
  await onlooker.request('thread/unsubscribe', { threadId });
  expect(existsSync(join(rig.cwd, 'one'))).toBe(true);
  await eventually(async () => (await rig.request('thread/loaded/list', {})).data.length === 0);

  await rig.request('thread/resume', { threadId });
  expect((await rig.turn(threadId, 'Again', shell('touch one'))).items[1].status).toBe('completed');
});

test("a user's check outlasts its client, runs once however often it is asked for, and can be stopped", async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Check' });
  const check = { threadId, command: WAIT };
  const first = rig.request('thread/epiphany/check', check).catch(() => {});
  await rig.client.until('thread/epiphany/checksChanged');
  rig.client.close();
  await first;

  rig.client = await connect(rig.server);
  const again = rig.request('thread/epiphany/follow', { threadId }).then(({ runningChecks }) => {
    expect(runningChecks).toEqual([{ command: WAIT }]);
    return Promise.all([rig.request('thread/epiphany/check', check), rig.request('thread/epiphany/stopCheck', check)]);
  });
  await expect(again).rejects.toMatchObject(refusal('interrupted'));
  expect((await rig.state(threadId)).recent_evidence).toBeUndefined();
});

test('a removal that is taken back leaves the record as it was, and where it was', async () => {
  const rig = await startRig({ files: { 'a.txt': 'one\n' } });
  const rule = (id) => ({ id, description: id, status: 'assumed', code_refs: [{ path: 'a.txt' }] });
  const threadId = await rig.thread({ invariants: ['a', 'b', 'c'].map(rule) });
  writeFiles(rig.cwd, { 'a.txt': 'two\n' });
  const { invariants } = await rig.state(threadId);
  const { revision } = await rig.update(threadId, { remove: ['b'] });
  await rig.update(threadId, { objective: 'Later' });
  await rig.request('thread/epiphany/takeBack', { threadId, revision });
  expect(await rig.state(threadId)).toMatchObject({ invariants, objective: 'Later' });

  const { rule: pinned } = await rig.request('workspace/epiphany/pin', { description: 'For all' });
  const removal = await rig.update(threadId, { remove: [pinned.id] });
  await rig.request('thread/epiphany/takeBack', { threadId, revision: removal.revision });
  expect((await rig.request('workspace/epiphany/rules', {})).data[0]).toMatchObject({ ...pinned, scope: 'project' });
});

test('the timeline has each rewind that stands, with the redos that it takes, and says why a turn failed', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'One', { status: 400, body: { error: { message: 'No such model' } } });
  for (const request of ['Two', 'Three']) await rig.turn(threadId, request);
  for (const _ of ['Three', 'Two']) await rig.request('thread/rollback', { threadId, numTurns: 1 });
  const steps = async () =>
    (await rig.request('thread/epiphany/timeline', { threadId, withRewinds: true })).data.map(
      ({ requests, rewind, error }) => [requests[0], rewind ? rewind.redos : error],
    );
  const failed = ['One', expect.stringContaining('No such model')];
  expect(await steps()).toEqual([['Two', 1], ['Three', 2], failed]);
  await rig.request('thread/epiphany/redo', { threadId });
  await rig.turn(threadId, 'Four');
  expect(await steps()).toEqual([['Four', undefined], ['Three', null], ['Two', undefined], failed]);
});

test('the block has no dropped subgoal in focus', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({
    subgoals: [{ id: 's', title: 'Try', status: 'active' }],
    active_subgoal_id: 's',
  });
  await rig.turn(threadId, 'Go');
  await rig.update(threadId, { subgoals: [{ id: 's', status: 'dropped' }] });
  expect((await rig.request('thread/epiphany/prompt', { threadId })).prompt).not.toContain('in focus');
  await rig.turn(threadId, 'Again');
  expect(rig.sent().join()).toContain('Active step: none');
});
