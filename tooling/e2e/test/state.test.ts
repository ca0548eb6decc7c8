import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, git, makeRepository, readText, text, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { makeSetting, startServer } from './server.js';

const observe = { mode: { name: 'observe' } };

test('a state survives SIGKILL, reaches the client and the model again, and is rolled back', async () => {
  const setting = await makeSetting({ files: { 'greeting.txt': 'hello\n' } });
  const first = await startServer(setting);
  const threadId = await first.thread({ objective: 'The earlier aim' });
  await first.turn(
    threadId,
    'Change the greeting',
    patch('*** Update File: greeting.txt', '@@', '-hello', '+goodbye'),
    shell('cp greeting.txt copy.txt'),
    call('epiphany_update', { patch: { objective: 'The later aim' } }),
  );
  await first.update(threadId, { scratch: { summary: 'Noted between turns' } });
  await first.kill();

  const second = await startServer(setting);
  expect((await second.request('thread/resume', { threadId })).thread.epiphanyState).toMatchObject({
    revision: 3,
    objective: 'The later aim',
    scratch: { summary: 'Noted between turns' },
    ledger: { files: [{ path: 'greeting.txt' }, { path: 'copy.txt' }] },
  });
  await second.turn(threadId, 'Go on');
  expect(setting.model.requests.at(-1).raw).toMatch(
    /<epiphany_state>.*The earlier aim.*The later aim.*Noted between turns/,
  );

  const { thread } = await second.request('thread/rollback', { threadId, numTurns: 2, restoreFiles: true });
  expect(thread.epiphanyState).toEqual({ revision: 4, objective: 'The earlier aim', retrieval: expect.anything() });
  expect([readText(setting.cwd, 'greeting.txt'), existsSync(join(setting.cwd, 'copy.txt'))]).toEqual([
    'hello\n',
    false,
  ]);
});

test('a rewind over a command that a crash cut short says so, and restores what it does know', async () => {
  const setting = await makeSetting();
  const first = await startServer(setting);
  const threadId = await first.thread(observe);
  setting.model.play(shell('touch known.txt'), shell('touch unknown.txt; sleep 600'));
  await first.request('turn/start', { threadId, input: text('Make files') });
  await eventually(() => existsSync(join(setting.cwd, 'unknown.txt')));
  const preview = async (server) => (await server.request('thread/epiphany/previewRewind', { threadId })).warnings;
  expect(await preview(first)).toEqual([]);
  await first.kill();

  const second = await startServer(setting);
  const warnings = [expect.stringContaining('A crash cut a command')];
  expect(await preview(second)).toEqual(warnings);
  await second.request('thread/resume', { threadId });
  await second.turn(threadId, 'Go on', shell('true'));
  const report = await second.request('thread/rollback', { threadId, numTurns: 2, restoreFiles: true });
  expect(report).toMatchObject({ restoredPaths: ['known.txt'], warnings });
  expect(existsSync(join(setting.cwd, 'unknown.txt'))).toBe(true);
});

test("a kill during a snapshot, under a git hook's variables, leaves .git untouched and the store usable", async () => {
  const setting = await makeSetting({ files: { 'a.txt': 'old\n' } });
  const { cwd, home, model } = setting;
  git(cwd, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', makeRepository({ 'b.txt': 'old\n' }), 'sub');
  writeFiles(cwd, Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`many/${n}.txt`, `${n}\n`])));
  const filesIn = (folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
  const gitFiles = () => filesIn(join(cwd, '.git')).map((file) => [file, readFileSync(file, 'hex')]);
  const before = gitFiles();
  const env = { GIT_INDEX_FILE: join(cwd, '.git/index'), GIT_DIR: join(cwd, '.git') };

  const first = await startServer(setting, { env });
  const threadId = await first.thread(observe);
  model.play({ stall: true });
  await first.request('turn/start', { threadId, input: text('Think') });
  await eventually(() => model.requests.length > 0 && existsSync(join(home, 'snapshots')));
  await first.kill();

  const second = await startServer(setting, { env });
  await second.request('thread/resume', { threadId });
  await second.turn(threadId, 'Change things', shell('rm a.txt sub/b.txt many/1?.txt'));
  const { restoredPaths } = await second.request('thread/rollback', { threadId, numTurns: 1, restoreFiles: true });
  expect([restoredPaths.length, readText(cwd, 'sub/b.txt'), readText(cwd, 'many/19.txt')]).toEqual([
    12,
    'old\n',
    '19\n',
  ]);
  expect(gitFiles()).toEqual(before);
});
