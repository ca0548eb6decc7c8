import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readText } from '@epiphany/test-kit';
import { gate, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { KEYS, openChat } from './terminal.js';
import { editNotes, newUser, userWithModel } from './user.js';

test('a turn shows its Markdown, commands, diffs and plan, and can be undone, redone and resumed', async () => {
  const plan = [
    { step: 'Read the notes', status: 'completed' },
    { step: 'Edit the notes', status: 'in_progress' },
  ];
  const user = await userWithModel([
    { calls: [{ name: 'update_plan', args: { plan } }] },
    shell('seq 101 130'),
    editNotes(),
    { text: ['All **do', 'ne**.\n\n- one\n', '- two'], usage: { input: 24_995, output: 5 } },
  ]);
  const chat = await openChat(user);
  chat.submit('mend the notes');
  await chat.finishes('- two');
  await chat.sees(/▸ Edit the notes 1\/2\s+75% context left/);
  expect(chat.text()).toMatch(/✓ \$ seq 101 130.*\n +│ 101\n +│ 102\n +│ … 23 more lines/);
  expect(chat.text()).toMatch(/✓ Edit notes.txt \+1 -1\n +1 - first\n +1 \+ second\n\n• All done\.\n\n {2}- one/);

  chat.submit('/undo');
  await chat.sees(/Files to restore\s+notes.txt\s+Undo\?/);
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');
  chat.press('y');
  await chat.sees('Took back 1 turn');
  expect(readText(user.cwd, 'notes.txt')).toBe('first\n');
  chat.submit('/redo');
  await chat.sees('Reversed the undo');
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');

  chat.press(KEYS.ctrlD);
  expect(await chat.exited).toBe(0);
  const resumed = await openChat(user, 'resume', '--last');
  await resumed.sees(/› mend the notes.*• All done\..*75% context left/s);
  resumed.press(KEYS.ctrlO);
  await resumed.sees('│ 115');
});

test('typing steers a running turn, Esc interrupts one, and the up arrow recalls a message', async () => {
  const stream = gate('Starting.');
  const user = await userWithModel([stream.step, 'Steered.', { text: 'Endless', stall: true }]);
  const chat = await openChat(user, 'chat', 'begin');
  await chat.sees('Starting.');
  chat.submit('/undo');
  await chat.sees('/undo must wait for the turn to end');
  chat.submit('use tabs');
  await chat.sees('› use tabs');
  stream.open();
  await chat.finishes('Steered.');
  expect(chat.text().match(/• .*|› use tabs/g)).toEqual(['• Starting.', '› use tabs', '• Steered.']);
  expect(user.model.requests[1].raw).toContain('use tabs');

  chat.press(KEYS.up + KEYS.enter);
  await chat.sees('Endless');
  chat.press(KEYS.escape);
  await chat.finishes('Interrupted.');
  expect((await user.json('log')).filter(({ kind }) => kind === 'user')).toMatchObject([
    { status: 'interrupted', requests: ['use tabs'] },
    { status: 'completed', requests: ['begin', 'use tabs'] },
  ]);
});

test('a command or a patch waits for the answer to its question', async () => {
  const user = await userWithModel([shell('touch yes.txt'), shell('touch no.txt'), editNotes(), 'never said']);
  const chat = await openChat(user, '-a', 'untrusted');
  chat.submit('go');
  await chat.sees(/touch yes.txt\s+Run this command\?/);
  expect(existsSync(join(user.cwd, 'yes.txt'))).toBe(false);
  chat.press('y');
  await chat.sees(/touch no.txt\s+Run this command\?/);
  chat.press('n');
  await chat.sees(/\+ second\s+Make these changes\?/);
  chat.press(KEYS.escape);
  await chat.finishes('Interrupted.');
  expect(['yes.txt', 'no.txt'].map((name) => existsSync(join(user.cwd, name)))).toEqual([true, false]);
  expect(readText(user.cwd, 'notes.txt')).toBe('first\n');
});

test('a repeated key does not answer the next question, and one answer allows all the parts of a command', async () => {
  const steps = ['touch a', 'git add -A && git tag a', 'git tag b'].map((command) => shell(command));
  const chat = await openChat(await userWithModel([...steps, 'All done.']), '-a', 'untrusted');
  chat.submit('go');
  await chat.sees('It runs outside any sandbox');
  for (let repeat = 0; repeat < 10; repeat++) {
    chat.press(KEYS.enter);
    await sleep(50);
  }
  await chat.sees('always allow "git add …", "git tag …" in this project');
  chat.press('p');
  await chat.finishes('All done.');
});

test('a paste of many lines is one message, and @ completes a path', async () => {
  const user = await userWithModel(['Read it.']);
  const chat = await openChat(user);
  const pasted = Array.from({ length: 20 }, (_, index) => `line ${index}`);
  chat.press(`\x1b[200~${pasted.join('\r')}\x1b[201~`);
  chat.press(' in @cart');
  await chat.sees('→ src/cart.ts');
  chat.press(KEYS.tab + KEYS.enter);
  await chat.finishes('Read it.');
  expect(user.model.requests).toHaveLength(1);
  expect(user.model.requests[0].raw).toContain(`${pasted.join('\\n')} in @src/cart.ts`);
});

test('no escape sequence of the model, a command or the state reaches the terminal', async () => {
  const title = '\x1b]0;owned\x07';
  const user = await userWithModel([
    { calls: [{ name: 'epiphany_update', args: { patch: { objective: `Win${title}` } } }] },
    shell(String.raw`printf '\033]0;owned\007\033[2Jprinted\n'`),
    { text: ['Said \x1b', `]0;owned\x07 [link](http://example.invalid/${title}) &#27;[2J \u009b2J end`] },
  ]);
  const chat = await openChat(user, 'chat', 'go');
  await chat.finishes('2J end');
  chat.submit('/state');
  await chat.sees(/Objective\s+Win␛\]0;owned␇/);
  expect(chat.text()).toContain('│ printed');
  for (const sequence of ['\x1b]0;', '\x1b[2J', '\u009b']) expect(chat.raw()).not.toContain(sequence);
});

test('a long answer stays whole in the scrollback, once, through a resize', async () => {
  const paragraphs = Array.from({ length: 60 }, (_, index) => `Paragraph ${index}.\n\n`);
  const stream = gate([...paragraphs, 'The end']);
  const user = await userWithModel([stream.step]);
  const chat = await openChat(user, 'chat', 'write');
  await chat.sees('The end');
  chat.resize(120, 20);
  stream.open();
  await chat.finishes('The end');
  expect(chat.text().match(/Paragraph \d+\.|The end/g)).toEqual([...paragraphs.map((text) => text.trim()), 'The end']);
  expect(chat.raw()).not.toContain('\x1b[3J');
});

test('the commands of the state work, and a pinned rule outlasts /compact and /fork', async () => {
  const user = await userWithModel([editNotes(), 'Edited.', 'A summary.', 'In the fork.', 'Nothing is amiss.']);
  const chat = await openChat(user);
  const command = async (line: string, shown: string | RegExp) => {
    chat.submit(line);
    await chat.sees(shown);
    await chat.loses('Esc interrupts');
  };
  await command('/pin Leave db/ alone', /Pinned as rule-\w+/);
  await command('edit', 'Edited.');
  await command('/diff', /› \/diff\s+Edit notes.txt \+1 -1/);
  await command('/check grep absent notes.txt', 'failed with exit 1');
  await command('/search taxOf', 'src/tax.ts:1');
  await command('/mode enforce', '· enforce');
  await command('/mode strict', 'The modes are observe and enforce.');
  await command('/nonsense', 'There is no command /nonsense');
  await command('/compact', 'Compacted the conversation');
  await command('/fork', 'Forked.');
  await command('/model other', 'The next turn uses other');
  await command('go on', 'In the fork.');
  expect(user.model.requests.at(-1).body.model).toBe('other');
  expect(user.model.requests.at(-1).raw).toContain('Leave db/ alone');
  await command('/review the notes', 'Nothing is amiss.');
  await command('/new', 'Started a new thread.');
  await command('/state', /Started a new thread.*Leave db\/ alone/s);
  await command('/resume', 'Resume which thread?');
  await command('', /Resumed .*In the fork\./s);
  chat.submit('/quit');
  expect(await chat.exited).toBe(0);
  expect(await user.json('threads')).toHaveLength(2);
});

test('with no model, the chat says how to get one and gives the message back', async () => {
  const user = newUser();
  const chat = await openChat(user);
  expect(chat.text()).toContain('No model is set up');
  chat.submit('a message worth keeping');
  await chat.sees('Where is your model?');
  chat.submit('anthropic');
  await chat.sees(/export ANTHROPIC_API_KEY.*─\n a message worth keeping/s);
  expect(readText(user.home, 'config.toml')).toBe('model_provider = "anthropic"\n');
  chat.press(KEYS.ctrlC.repeat(2));
  await chat.sees('Press Ctrl+C again');
  chat.press(KEYS.ctrlC.repeat(2));
  expect(await chat.exited).toBe(0);
});

test('a chat that is only opened leaves no thread, even where there is a map', async () => {
  const user = await userWithModel();
  await user.run('init');
  const chat = await openChat(user);
  chat.press(KEYS.ctrlD);
  expect(await chat.exited).toBe(0);
  expect(await user.json('threads')).toEqual([]);
});
