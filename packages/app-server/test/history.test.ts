import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, twoTurns, writeFiles } from '@epiphany/test-kit';
import { call, shell } from '@epiphany/test-kit/model';
import { expect, test, vi } from 'vitest';
import { startRig } from './rig.js';

test('the timeline shows each turn with its request, files, state changes and checks', async () => {
  const { rig, threadId, first, second } = await twoTurns(startRig);
  await rig.restart();
  const timeline = (params) => rig.request('thread/epiphany/timeline', { threadId, ...params });
  const { data, nextCursor } = await timeline({ limit: 2 });
  expect(data).toMatchObject([
    {
      turnId: second.id,
      status: 'completed',
      requests: ['two'],
      files: [
        { path: 'a.txt', change: 'modified' },
        { path: 'b.txt', change: 'added' },
      ],
      revisions: [
        { revision: 2, source: 'model', changedFields: ['objective'] },
        { revision: 3, source: 'harness' },
      ],
      checks: [{ command: 'echo fine', current: true }],
    },
    { turnId: first.id, requests: ['one'], revisions: [] },
  ]);
  expect((await timeline({ cursor: nextCursor })).data).toMatchObject([{ turnId: null, kind: 'update' }]);
  const evidenceId = data[0].checks[0].id;
  expect(await rig.request('thread/epiphany/output', { threadId, evidenceId })).toEqual({ output: 'fine\n' });
});

test('the timeline does not call a check current when the content that it ran on is unknown', async () => {
  const rig = await startRig({ git: false });
  // A home folder is never surveyed.
  vi.stubEnv('HOME', rig.cwd);
  const threadId = await rig.thread({ objective: 'Check' });
  await rig.turn(threadId, 'go', call('epiphany_check', { command: 'true' }));
  const { data } = await rig.request('thread/epiphany/timeline', { threadId });
  expect(data[0].checks).toMatchObject([{ workspace_digest: 'none', current: false }]);
});

test("the diff is of one turn or of the whole thread, and empty for a change of a file's mode", async () => {
  const { rig, threadId, first } = await twoTurns(startRig);
  const last = await rig.turn(threadId, 'three', shell('chmod +x b.txt'));
  const diffs = async (turnId) =>
    (await rig.request('thread/epiphany/diff', { threadId, turnId })).changes.map(({ diff }) => diff);
  expect(await diffs(first.id)).toEqual([expect.stringMatching(/^@@.*\n-zero\n\+one\n$/)]);
  expect(await diffs()).toEqual([expect.stringMatching(/-zero\n\+two\n$/), 'b\n']);
  expect(await diffs(last.id)).toEqual(['']);
  await expect(diffs('none')).rejects.toMatchObject({ data: { code: 'turnNotFound' } });
});

test('the diff names what the user saved while a command ran, and leaves it out', async () => {
  const rig = await startRig({ files: { 'a.txt': 'old\n', 'tests/t.py': 'old\n' } });
  const threadId = await rig.thread({ mode: { name: 'observe' } });
  const wait = 'touch .git/waiting; until [ -e .git/go ]; do sleep 0.01; done';
  const { ended } = await rig.begin(threadId, 'Work', shell(`sed -i s/old/new/ a.txt; ls tests/; ${wait}`));
  await eventually(() => existsSync(join(rig.cwd, '.git/waiting')));
  writeFiles(rig.cwd, { 'tests/t.py': 'mine\n', 'tests/new.py': 'mine\n', '.git/go': '' });
  await ended();
  expect(await rig.request('thread/epiphany/diff', { threadId })).toMatchObject({
    changes: [{}],
    uncertainPaths: ['tests/new.py', 'tests/t.py'],
  });
});

test.each(['cp .env.example .env', 'mv .env x && sed -i s/mine/other/ x'])(
  'an ignored file is in no diff after %s',
  async (command) => {
    const rig = await startRig({ files: { '.gitignore': '.env\n', '.env': 'A=mine\n', '.env.example': 'A=\n' } });
    const threadId = await rig.thread({ mode: { name: 'observe' } });
    await rig.turn(threadId, 'Work', shell(command));
    const diff = JSON.stringify(await rig.request('thread/epiphany/diff', { threadId }));
    expect(diff).toContain('.env');
    expect(diff).not.toContain('mine');
  },
);
