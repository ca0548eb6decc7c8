import { readFileSync } from 'node:fs';
import { call } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig, text } from './rig.js';

const blocks = (rig) => rig.sent().filter((part) => part.startsWith('<epiphany_state>'));
const toolNames = (rig) => rig.model.requests.at(-1).body.tools.map(({ name }) => name);

test('a plain thread gets no block, no Epiphany tools and no state records', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'hello');
  expect(rig.model.requests[0].raw).not.toMatch(/epiphany_/);
  const thread = await rig.read(threadId);
  expect(thread).not.toHaveProperty('epiphanyState');
  expect(readFileSync(thread.path, 'utf8')).not.toMatch(/"epiphany_/);
});

test('the block stands after permissions and collaboration mode, and before personality and skills', async () => {
  const rig = await startRig({
    files: {
      'AGENTS.md': 'Run the tests before you stop.\n',
      '.agents/skills/release/SKILL.md': '---\nname: release\ndescription: Cut a release.\n---\nSteps.\n',
    },
  });
  const threadId = await rig.thread(
    {
      objective: 'Speed up the parser',
      subgoals: [{ id: 'profile', title: 'Profile it', status: 'active' }],
      active_subgoal_id: 'profile',
      invariants: [{ id: 'api', description: 'The public API stays as it is', status: 'assumed' }],
    },
    { personality: 'pragmatic' },
  );
  const collaborationInstructions = 'Plan before you act.';
  const turn = await rig.send(threadId, { input: text('Go on'), collaborationInstructions });

  const request = rig.model.requests[0].raw
    .replaceAll(rig.cwd, '/workspace')
    .replaceAll(threadId, 'THREAD')
    .replaceAll(turn.id, 'TURN')
    .replace(/\d{4}-\d\d-\d\d/, 'DATE')
    .replace(/GMT[+-]\d{4}/, 'ZONE');
  await expect(`${JSON.stringify(JSON.parse(request), null, 2)}\n`).toMatchFileSnapshot(
    '__snapshots__/first-request.json',
  );
  expect(rig.sent().map((part) => /^<(\w+)/.exec(part)?.[1] ?? part)).toEqual([
    'permissions_instructions',
    'collaboration_mode',
    'epiphany_state',
    'personality_instructions',
    'skills_instructions',
    'agents_md',
    'environment_context',
    'Go on',
  ]);
});

test('each request extends the one before it, across updates and a restart', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'First aim' });
  await rig.turn(threadId, 'one', call('epiphany_update', { patch: { scratch: { summary: 'By the model' } } }));
  await rig.update(threadId, { objective: 'Second aim' });
  await rig.restart(threadId);
  await rig.turn(threadId, 'two');
  await rig.turn(threadId, 'three');

  const inputs = rig.model.requests.map(({ body }) => body.input);
  for (const [index, input] of inputs.slice(1).entries())
    expect(input.slice(0, inputs[index].length)).toEqual(inputs[index]);
  // The model is told of the user's change, once, and not of its own.
  const [whole, update, ...more] = blocks(rig);
  expect(whole).toContain('First aim');
  expect(update).toContain('Second aim');
  expect(update).not.toContain('By the model');
  expect(more).toEqual([]);
});

test('a thread that becomes active midway gets the whole block and the tools', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'one');
  await rig.update(threadId, { objective: 'A late aim' });
  await rig.turn(threadId, 'two');
  expect(blocks(rig)).toEqual([expect.stringContaining('A late aim')]);
  expect(toolNames(rig).filter((name) => name.startsWith('epiphany_'))).toHaveLength(8);
});

test('after a compaction and a restart the model gets one whole block, with the latest state', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'First aim' });
  await rig.turn(threadId, 'one');
  await rig.compact(threadId);
  await rig.update(threadId, { objective: 'Second aim' });
  await rig.restart(threadId);
  await rig.turn(threadId, 'two');
  expect(blocks(rig)).toEqual([expect.stringContaining('Second aim')]);
  expect(rig.sent().at(-1)).toBe('two');
});
