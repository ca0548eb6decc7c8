import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { localServer, MCP_SERVER, readText, text } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { expect, test, vi } from 'vitest';
import { connect, startRig } from './rig.js';

const setMode = (rig, threadId, mode) =>
  rig.request('thread/settings/update', { threadId, collaborationMode: { mode, settings: {} } });
const stepsOf = async (rig, threadId) => (await rig.request('thread/epiphany/plan', { threadId })).steps;
const edit = () => patch('*** Update File: a.txt', '@@', '-one', '+two');

test('plan mode writes nothing, whatever is allowed, and outlasts a restart', async () => {
  const config = localServer('tools', [MCP_SERVER], 'default_tools_approval_mode = "approve"');
  const rig = await startRig({ files: { 'a.txt': 'one\n' }, config });
  const threadId = await rig.thread({ objective: 'Count' });
  await setMode(rig, threadId, 'plan');
  await rig.restart(threadId);
  rig.client.handle('item/commandExecution/requestApproval', () => ({ decision: 'accept' }));
  rig.client.handle('item/fileChange/requestApproval', () => ({ decision: 'accept' }));

  await rig.turn(
    threadId,
    'go',
    edit(),
    shell('touch out.txt', { sandbox_permissions: 'require_escalated' }),
    call('mcp__tools__echo', { text: 'hi' }),
    shell('touch in.txt'),
    shell('cat a.txt'),
  );
  const refused = expect.stringContaining('Not done. In plan mode');
  expect(rig.outputs()).toEqual([refused, refused, refused, expect.any(String), expect.stringContaining('one')]);
  expect(['out.txt', 'in.txt'].filter((name) => existsSync(join(rig.cwd, name)))).toEqual([]);
  expect(rig.sent().join()).toContain('Plan mode is on');
  // A client that sends back what it was told must not make the thread read-only for good.
  expect(await rig.request('thread/resume', { threadId })).toMatchObject({
    sandbox: { type: 'dangerFullAccess' },
    collaborationMode: { mode: 'plan' },
  });

  await setMode(rig, threadId, 'default');
  await rig.turn(threadId, 'now do it', edit());
  expect(readText(rig.cwd, 'a.txt')).toBe('two\n');
});

test('a plan becomes the subgoals only once it is accepted', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Count' });
  await setMode(rig, threadId, 'plan');
  await rig.turn(threadId, 'plan', 'Which database?');
  await expect(rig.request('thread/epiphany/acceptPlan', { threadId })).rejects.toThrow('no plan to accept');

  const plan = ['Add the table', 'Fill it'].map((step) => ({ step, status: 'pending' }));
  await rig.turn(threadId, 'any', call('update_plan', { plan }), 'That is it.');
  expect((await rig.state(threadId)).subgoals ?? []).toEqual([]);
  await rig.request('thread/epiphany/acceptPlan', { threadId });
  expect((await rig.state(threadId)).subgoals).toMatchObject([
    { title: 'Add the table', status: 'active' },
    { title: 'Fill it', status: 'pending' },
  ]);
  expect(rig.client.paramsOf('thread/settings/updated').at(-1).threadSettings.collaborationMode.mode).toBe('default');
});

test("Codex's client is offered the plan as an item, and accepts it in its own words", async () => {
  const rig = await startRig();
  rig.client = await connect(rig.server, undefined, 'codex-tui');
  const threadId = await rig.thread({ objective: 'Count' });
  const turn = (mode, words, answer) =>
    rig.run('turn/start', { threadId, input: text(words), collaborationMode: { mode, settings: {} } }, [answer]);
  expect((await turn('plan', 'plan', 'So:\n1. **Count**')).items.at(-1)).toMatchObject({
    type: 'plan',
    text: '1. Count',
  });
  await setMode(rig, threadId, 'default');
  await turn('default', 'Implement the plan.', 'Done.');
  expect((await rig.state(threadId)).subgoals).toMatchObject([{ title: 'Count' }]);
});

test('the steps of a plan are found in the ways that models write them', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await setMode(rig, threadId, 'plan');
  for (const answer of [
    'Plan:\r\n1. Read\r\n2. Write\r\n3. Test\r\n',
    '1) **Read**:\n   1. the code\n   2. the docs\n2) Write\n```\n1. no step\n```\n3) Test\n\nQuestions:\n1. Why?\n2. When?',
    '### Step 1: Read\ntext\n### Step 2: Write\n### Step 3: Test',
    '**1. Read**\n**1.** Write\n1. Test',
  ]) {
    await rig.turn(threadId, 'plan', answer);
    expect(await stepsOf(rig, threadId)).toEqual(['Read', 'Write', 'Test']);
  }
});

test('running commands are listed, and one can be stopped while the others go on', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  const list = async () => (await rig.request('thread/backgroundTerminals/list', { threadId })).data;
  const turn = await rig.begin(threadId, 'go', shell('sleep 100', { yield_time_ms: 1 }), shell('sleep 200'));
  await vi.waitFor(
    async () => expect(await list()).toMatchObject([{ command: 'sleep 100' }, { command: 'sleep 200' }]),
    10_000,
  );
  const stop = { threadId, processId: (await list())[1].processId };
  expect(await rig.request('thread/backgroundTerminals/terminate', stop)).toEqual({ terminated: true });
  expect((await turn.ended()).status).toBe('completed');
  expect(rig.outputs()[1]).toContain('The user interrupted it.');
  expect(await list()).toMatchObject([{ command: 'sleep 100' }]);
  expect(await rig.request('thread/backgroundTerminals/terminate', stop)).toEqual({ terminated: false });
});
