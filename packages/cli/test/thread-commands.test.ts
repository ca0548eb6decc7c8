import { readText, writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { openTerminal } from './terminal.js';
import { editNotes, newUser, userWithModel } from './user.js';

const refused = (message: string | RegExp) => ({ code: 2, stderr: expect.stringMatching(message) });

test('update starts a thread with no model, and state shows it in three forms', async () => {
  const user = newUser();
  const patch =
    '\ufeff{\r\n"objective": "Ship \\u001b[2J it",\r\n"subgoals": [{"id": "a", "title": "Parse", "status": "active"}]}\r\n';
  expect(await user.pipe(patch, 'update')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/revision 1: objective, subgoals/),
  });
  expect(await user.json('state')).toMatchObject({ revision: 1, objective: 'Ship \x1b[2J it' });
  expect((await user.run('state')).stdout).toMatch(/Objective\n {2}Ship ␛\[2J it\n\nSubgoals\n {2}▸ Parse/);
  expect((await user.run('state', '--prompt')).stdout).toMatch(/^<epiphany_state>.*Parse.*<\/epiphany_state>\n$/s);
  expect((await user.run('threads')).stdout).toMatch(/^[\da-f-]{36} {2}\S.*\n$/);
});

test('a bad patch names its fault and changes nothing', async () => {
  const user = newUser();
  expect(await user.pipe('{"objectiv": "x", "mode": {"name": 3}}', 'update')).toMatchObject(
    refused(/(?=.*objectiv\b)(?=.*mode\.name)/s),
  );
  expect(await user.pipe('{"scratch": {"summary": "a\\":",\n"\\u0073ummary": "b"}}', 'update')).toMatchObject(
    refused('line 2: the key "summary" is repeated'),
  );
  expect(await user.pipe('{"objective": ', 'update')).toMatchObject(refused('not valid JSON'));
  expect(await user.pipe(Buffer.from('{}', 'utf16le'), 'update')).toMatchObject(refused('UTF-16'));
  expect(await user.pipe(' '.repeat(17 * 2 ** 20), 'update')).toMatchObject(refused('over 16 MB'));
  expect(await user.json('threads')).toEqual([]);

  await user.pipe('{"objective": "one"}', 'update');
  expect(await user.pipe('{"objective": "two"}', 'update', '--expected-revision', '0')).toMatchObject(
    refused('revision'),
  );
  expect(await user.json('state')).toMatchObject({ objective: 'one' });
});

test('a thread that is not there is refused', async () => {
  const user = newUser();
  expect(await user.run('log')).toMatchObject(refused('has no thread'));
  expect(await user.run('state', 'nonsense')).toMatchObject(refused('"nonsense" was not found'));
  expect(await user.run('pin', ' ')).toMatchObject(refused('The rule is empty'));
  expect(await user.json('threads')).toEqual([]);
});

test("a folder with no thread reads its worktree's latest, but exec runs no turn there", async () => {
  const user = newUser({ 'lib/a.js': '' });
  await user.pipe('{"objective": "Ship it"}', 'update');
  expect(await user.run('-C', 'lib', 'state')).toMatchObject({
    stdout: expect.stringContaining('Ship it'),
    stderr: expect.stringContaining(`works in ${user.cwd},`),
  });
  expect(await user.json('-C', 'lib', 'threads')).toMatchObject([{ cwd: user.cwd }]);
  expect(await user.run('-C', 'lib', 'exec', 'resume', '--last', 'hi')).toMatchObject(refused('has no thread'));
});

test('in a folder with no thread, pin goes to the workspace thread, and keeps one copy of a rule', async () => {
  const user = newUser();
  await user.run('pin', 'Leave db/ alone');
  await user.run('pin', 'Leave db/ alone', '--check', 'test ! -e db');
  expect((await user.json('state', 'workspace')).invariants).toMatchObject([
    { description: 'Leave db/ alone', check: 'test ! -e db', origin: 'user' },
  ]);
});

test("undo shows its plan, needs a yes, keeps the user's rules and edits, and can be reversed", async () => {
  const user = await userWithModel([editNotes(), shell('echo new > made.txt'), 'Done.']);
  await user.run('exec', 'change things');
  await user.run('pin', 'Keep it short', (await user.json('threads'))[0].id);
  writeFiles(user.cwd, { 'made.txt': 'mine now\n' });
  expect((await user.run('log')).stdout).toMatch(/revision 2 by the user: rules.*› change things.*M notes.txt/s);

  const unasked = await user.run('undo');
  expect(unasked).toMatchObject(refused('Add --yes'));
  expect(unasked.stdout).toMatch(/› change things.*Files to restore\n {2}notes.txt\nLeft alone\n {2}made.txt/s);
  expect(await user.run('undo', '--dry-run')).toMatchObject({ code: 0, stdout: unasked.stdout });
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');

  const terminal = openTerminal(user, 'undo');
  await terminal.sees('[y/N]');
  terminal.submit('y');
  expect(await terminal.exited).toBe(1);
  expect(['notes.txt', 'made.txt'].map((path) => readText(user.cwd, path))).toEqual(['first\n', 'mine now\n']);
  expect((await user.json('state')).invariants).toMatchObject([{ description: 'Keep it short' }]);

  expect(await user.run('undo', '--redo')).toMatchObject({ code: 0 });
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');
  expect(await user.run('undo', '--redo')).toMatchObject({ code: 2 });
});
