import { existsSync, readdirSync } from 'node:fs';
import { once } from 'node:events';
import { join } from 'node:path';
import { eventually, readText, writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { openTerminal } from './terminal.js';
import { editNotes, userWithModel } from './user.js';

test('one key includes the uncertain changes, and restore brings back what they replaced', async () => {
  const user = await userWithModel([
    shell('touch .git/waiting; until grep new notes.txt; do sleep 0.01; done'),
    'Done.',
    'Later.',
  ]);
  const turn = user.run('exec', 'wait');
  await eventually(() => existsSync(join(user.cwd, '.git/waiting')));
  writeFiles(user.cwd, { 'notes.txt': 'new\n' });
  await turn;
  const terminal = openTerminal(user, 'undo');
  await terminal.sees(/notes.txt {2}changed while `touch .*` ran.*a to include 1 uncertain file/s);
  terminal.submit('a');
  expect([await terminal.exited, readText(user.cwd, 'notes.txt')]).toEqual([0, 'first\n']);

  await user.run('exec', 'go on');
  expect((await user.run('restore')).stdout).toMatch(/^notes.txt .*4 bytes.*before an undo/);
  expect(await user.run('restore', 'notes.txt')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Add --yes'),
  });
  expect(await user.run('restore', 'other.txt', '--yes')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('other.txt'),
  });
  for (const _ of ['once', 'twice']) {
    expect([(await user.run('restore', 'notes.txt', '--yes')).code, readText(user.cwd, 'notes.txt')]).toEqual([
      0,
      'new\n',
    ]);
  }
});

test("undo passes over the workspace thread that a host's hook has just written to", async () => {
  const user = await userWithModel([editNotes(), 'Done.']);
  await user.run('exec', 'change it');
  await user.pipe(
    JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: 's', cwd: user.cwd, prompt: 'hi' }),
    'hook',
  );
  expect([(await user.run('undo', '--yes')).code, readText(user.cwd, 'notes.txt')]).toEqual([0, 'first\n']);
});

test.each(['SIGINT', 'SIGKILL'])(
  'after %s, a second undo finishes the first and takes back nothing else',
  async (signal) => {
    const names = Array.from({ length: 300 }, (_, n) => `many/${1000 + n}`);
    const files = { 'notes.txt': 'first\n', ...Object.fromEntries(names.map((name) => [name, `old ${name}`])) };
    const user = await userWithModel([editNotes(), 'Done.', shell('sed -i s/old/new/ many/*'), 'Done.'], files);
    await user.run('exec', 'one');
    await user.run('exec', 'resume', '--last', 'two');
    const child = user.start('undo', '--yes');
    const exited = once(child, 'exit');
    // Synchronous, so that the process is caught with most of its files still to do.
    while (!readText(user.cwd, names[0]).startsWith('old'));
    child.kill(signal);
    await exited;
    expect(readText(user.cwd, names.at(-1))).toMatch(/^new/);

    expect(await user.run('undo', '--yes')).toMatchObject({ code: 0, stdout: expect.stringContaining('cut short') });
    expect(names.map((name) => readText(user.cwd, name))).toEqual(names.map((name) => `old ${name}`));
    expect([readText(user.cwd, 'notes.txt'), readdirSync(join(user.cwd, 'many')).length]).toEqual(['second\n', 300]);
  },
);

test('exec gives the model its prompt and what is piped in, and an open, silent input does not hang it', async () => {
  const user = await userWithModel(['Seen.', 'Seen.']);
  await user.pipe('+\ta line\n', 'exec', 'review this');
  expect(JSON.stringify(user.model.requests[0].body)).toContain(
    JSON.stringify('review this\n\n<stdin>\n+\ta line\n</stdin>'),
  );
  expect(await once(user.start('exec', 'alone'), 'exit')).toEqual([0, null]);
});

test('the model gets a paste as it was, with its tabs', async () => {
  const user = await userWithModel(['Seen.']);
  const terminal = openTerminal(user);
  await terminal.sees('Epiphany');
  const pasted = '  all:\n\tcc a.c ␉';
  terminal.press(`\x1b[200~${pasted}\x1b[201~`);
  await terminal.sees('cc a.c');
  terminal.submit('');
  await eventually(() => user.model.requests.length > 0);
  expect(JSON.stringify(user.model.requests[0].body)).toContain(JSON.stringify(pasted));
});

test('exec says why it waits when its input has begun and does not end', async () => {
  const user = await userWithModel(['Seen.']);
  const child = user.start('exec', 'review this');
  child.stdin.write('a line\n');
  expect(String(await once(child.stderr, 'data'))).toContain('Waiting for stdin to end');
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
