import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

test('a client pins for the project from a subfolder, and a loaded thread has the rule at once', async () => {
  const rig = await startRig({ files: { 'db/schema.sql': '', 'src/a.js': '' } });
  const threadId = await rig.thread();
  const pin = (more) =>
    rig.request('workspace/epiphany/pin', { cwd: `${rig.cwd}/src`, description: 'Leave db/ alone', ...more });
  await expect(pin({ protect: ['../..'] })).rejects.toThrow('is no path inside');
  await expect(pin({ description: ' ' })).rejects.toThrow('The rule is empty');
  expect((await pin({ protect: ['bd'] })).warnings).toEqual([expect.stringContaining('has no src/bd')]);
  expect(await pin({ protect: ['db', 'a.js'] })).toMatchObject({ rule: { protect: ['db', 'src/a.js'] }, warnings: [] });
  const { rule } = await pin({ protect: ['../db'] });
  expect((await pin({ check: 'true' })).warnings).toEqual([expect.stringMatching(/at the top.*cd src &&$/)]);
  const { epiphanyState } = await rig.request('thread/epiphany/read', { threadId });
  expect(epiphanyState.invariants).toMatchObject([{ id: rule.id, scope: 'project', protect: ['db'], check: 'true' }]);
});

test("the first request, with every tool, is under half of Codex's 36.6 KB", async () => {
  const rig = await startRig();
  await rig.request('workspace/epiphany/pin', { cwd: rig.cwd, description: 'Leave db/ alone' });
  await rig.turn(await rig.thread(), 'Hello');
  const [{ raw, body }] = rig.model.requests;
  expect(body.tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['epiphany_recall', 'spawn_agent', 'web_fetch']),
  );
  expect(Buffer.byteLength(raw)).toBeLessThan(18_300);
});

test("recall finds what a rule's check printed when it sent the work back", async () => {
  const rig = await startRig({ files: { 'check.sh': 'test ! -e a.txt || { echo the narwhal is loose; exit 1; }' } });
  await rig.request('workspace/epiphany/pin', { cwd: rig.cwd, description: 'No a.txt', check: 'sh check.sh' });
  const threadId = await rig.thread();
  await rig.turn(threadId, 'Go', shell('echo a > a.txt'), 'Done', shell('rm a.txt'), 'Done');
  const { results } = await rig.request('thread/epiphany/recall', { threadId, query: 'narwhal' });
  expect(results).toMatchObject([{ kind: 'output', excerpt: expect.stringContaining('the narwhal is loose') }]);
});

test('recall names the thread and the turn, until the thread is deleted', async () => {
  const rig = await startRig();
  const [told, asking] = [await rig.thread(), await rig.thread()];
  const { id: turnId } = await rig.turn(told, 'Where does it run?', 'The walrus runs on staging.');
  const recall = async () =>
    (await rig.request('thread/epiphany/recall', { threadId: asking, query: 'walrus' })).results;
  expect(await recall()).toMatchObject([{ threadId: told, turnId, excerpt: 'The walrus runs on staging.' }]);
  await rig.request('thread/delete', { threadId: told });
  expect(await recall()).toEqual([]);
  await expect(rig.request('thread/resume', { threadId: told })).rejects.toThrow('was not found');
});
