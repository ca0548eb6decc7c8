import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { localServer, MCP_SERVER, readText, writeFiles } from '@epiphany/test-kit';
import { configFor, shell, startScriptedModel } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test } from 'vitest';
import { KEYS, openChat } from './terminal.js';
import { editNotes, newUser, userWithModel } from './user.js';

test('in plan mode an edit is refused, and an accepted plan becomes the subgoals and is carried out', async () => {
  const user = await userWithModel([editNotes(), '1. Edit the notes\n2. Read them back', editNotes(), 'Carried out.']);
  const chat = await openChat(user);
  chat.press(KEYS.shiftTab);
  await chat.sees('· plan mode');
  chat.submit('mend the notes');
  await chat.sees('Carry out this plan of 2 steps?');
  expect(chat.text()).toContain('In plan mode no file may be changed');
  expect(readText(user.cwd, 'notes.txt')).toBe('first\n');
  chat.press('y');
  await chat.finishes('Carried out.');
  await chat.sees(/▸ Edit the notes 0\/2\n.*no sandbox/);
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');
});

test('the commands that set, show and stop things, and a message from the editor', async () => {
  const user = await userWithModel([shell('sleep 300', { yield_time_ms: 1 }), 'Started.', 'A summary.']);
  const config = localServer('good', [MCP_SERVER]) + localServer('bad', ['-e', '0']);
  writeFiles(user.home, {
    'config.toml': configFor(user.model, { config }),
    'my editor': '#!/bin/sh\nprintf -- "$1 and more\\r\\n" >> "$2"\n',
  });
  chmodSync(join(user.home, 'my editor'), 0o755);
  const chat = await openChat({ ...user, env: { ...user.env, EDITOR: `'${user.home}/my editor' -x` } });
  const command = (line, answer) => (chat.submit(line), chat.finishes(answer));

  await command('!seq 101 120', /│ 110\n.*│ 120/s);
  await command('/effort high', 'scripted high');
  await command('/rename Night work', 'now "Night work"');
  await command('/mcp', /✓ good 6 tools\n +echo, .*✗ bad/s);
  chat.press(`start${KEYS.ctrlG}`);
  await chat.sees('start-x and more');
  await command('', 'Started.');
  expect(user.model.requests[0].body.reasoning.effort).toBe('high');
  expect(user.model.requests[0].raw).toMatch(/119\\n120.*"start-x and more"/);

  await command('/ps', /\d+ +sleep 300\n\/stop/);
  await command('/stop all', 'Stopped sleep 300');
  await command('/compact keep the port numbers', 'Compacted');
  expect(user.model.requests.at(-1).raw).toContain('keep the port numbers');
  await command('/permissions read-only', '· read-only');
  await command('/fork', 'Forked.');
  await command('/status', /Fork of.*Permissions +read-only.*Cache hits.*Summary +~\d+/s);
  expect((await user.run('threads')).stdout).toContain('(fork)');
});

test('the terminal is notified of an approval and of the end of a turn, unless the user is looking', async () => {
  const user = await userWithModel([shell('touch a'), 'First.', 'Second.']);
  const chat = await openChat(user, '-a', 'untrusted');
  const notifications = () => [...chat.raw().matchAll(/\x1b\]9;(.*?)\x07/g)].map(([, message]) => message);
  chat.submit('go');
  await chat.sees('Run this command?');
  chat.press('y');
  await chat.finishes('First.');
  chat.submit('\x1b[Iagain');
  await chat.finishes('Second.');
  expect(notifications()).toEqual(['Epiphany: an approval waits', 'Epiphany: your turn']);
});

test('a one-off exec is marked, and resume --last opens it only once a person has', async () => {
  const user = await userWithModel(['In the chat.', 'In a script.']);
  const chat = await openChat(user, 'chat', 'hello');
  await chat.finishes('In the chat.');
  chat.press(KEYS.ctrlD);
  await chat.exited;
  await user.run('exec', 'one off');
  expect((await user.run('threads')).stdout).toMatch(/one off {2}\(exec\)\n.*hello\n/);
  const [{ id }] = await user.json('threads');
  for (const [thread, shown] of [
    ['--last', 'In the chat.'],
    [id, 'In a script.'],
    ['--last', 'In a script.'],
  ]) {
    const resumed = await openChat(user, 'resume', thread);
    await resumed.sees(shown);
    resumed.press(KEYS.ctrlD);
    await resumed.exited;
  }
});

test('with no model, the chat finds a local server, writes the config and sends the message', async () => {
  const user = newUser();
  const [running, absent] = await Promise.all([startScriptedModel(['Found.']), startScriptedModel([], { pages: {} })]);
  for (const model of [running, absent]) onTestFinished(() => model.close());
  const addresses = Object.entries({ ollama: absent, lmstudio: running, llamacpp: absent })
    .map(([id, { baseUrl }]) => `[model_providers.${id}]\r\nbase_url = "${baseUrl}"\r\n`)
    .join('');
  writeFiles(user.home, { 'config.toml': `\ufeff# mine\r\n${addresses}` });
  const chat = await openChat(user);
  chat.submit('hello');
  await chat.sees('Where is your model?');
  chat.submit('');
  await chat.sees(/scripted +LM Studio/);
  chat.submit('');
  await chat.finishes('Found.');
  expect(readText(user.home, 'config.toml')).toContain('# mine\r\n');
  running.play('Again.');
  expect((await user.run('exec', 'hello')).stdout).toBe('Again.\n');
});
