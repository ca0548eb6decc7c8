import { eventually, refusal, text } from '@epiphany/test-kit';
import { call, gate, textsIn } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

test("a specialist is served as Codex's sub-agents are, and a client that looks at its thread does not disturb it", async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Count' });
  const held = gate('Seven.');
  const either = (request) =>
    textsIn(request).join().includes('gave you the task') ? held.step : call('wait_agent', {});
  rig.model.play(
    call('spawn_agent', { task_name: 'count', message: 'How many?', agent_type: 'explorer' }),
    either,
    either,
  );
  await rig.request('turn/start', { threadId, input: text('go') });
  await eventually(() => rig.model.requests.length === 3);

  const listed = async (filter) => (await rig.request('thread/list', filter)).data;
  const [child] = await listed({ ancestorThreadId: threadId });
  expect(child).toMatchObject({
    parentThreadId: threadId,
    agentNickname: 'count',
    status: { type: 'active' },
    source: { subAgent: { thread_spawn: { parent_thread_id: threadId, agent_role: 'explorer' } } },
  });
  expect((await listed({})).map(({ id }) => id)).toEqual([threadId]);
  expect((await rig.request('thread/loaded/list', {})).data).toContain(child.id);
  const looked = await rig.request('thread/resume', { threadId: child.id, sandbox: 'danger-full-access' });
  expect(looked.thread.turns[0].items[0].content[0].text).toBe('How many?');
  for (const [method, params] of [
    ['turn/start', { input: text('Count again') }],
    ['thread/settings/update', { sandboxPolicy: { type: 'dangerFullAccess' } }],
    ['thread/rollback', { numTurns: 1 }],
  ]) {
    await expect(rig.request(method, { threadId: child.id, ...params })).rejects.toMatchObject(
      refusal('invalidParams', 'its parent runs'),
    );
  }

  held.open();
  await rig.client.until('turn/completed', (params) => params.threadId === threadId);
  await rig.client.until('thread/closed', (params) => params.threadId === child.id);
  const { turns } = await rig.read(threadId);
  expect(turns[0].items.filter(({ type }) => type === 'collabAgentToolCall')).toMatchObject([
    {
      tool: 'spawnAgent',
      status: 'completed',
      senderThreadId: threadId,
      receiverThreadIds: [child.id],
      prompt: 'How many?',
    },
    { tool: 'wait', agentsStates: { [child.id]: { status: 'completed', message: 'Seven.' } } },
  ]);
  expect((await rig.request('thread/epiphany/agents', { threadId })).data).toMatchObject([
    { name: 'count', status: 'done' },
  ]);
  await expect(
    rig.request('thread/epiphany/agentAction', { threadId, targets: ['count'], action: 'land' }),
  ).rejects.toMatchObject(refusal('invalidParams', 'has no work to land'));
});

test("a compaction that the user asks for keeps the specialists' tools, and so the cached prefix", async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Count' });
  await rig.run('turn/start', { threadId, input: text('go') }, ['ok']);
  await rig.compact(threadId);
  const [turn, summary] = rig.model.requests.map(({ body }) => body.tools);
  expect(turn.map(({ name }) => name)).toContain('spawn_agent');
  expect(summary).toEqual(turn);
});
