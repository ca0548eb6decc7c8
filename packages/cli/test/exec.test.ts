import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { makeFolder, readText, writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { expect, test, vi } from 'vitest';
import { editNotes, newUser, userWithModel } from './user.js';

const eventsIn = (stdout: string) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('only the answer goes to stdout, and `exec resume` goes on from it', async () => {
  const user = await userWithModel([{ text: 'Looking.', ...shell('cat notes.txt') }, 'It says first.', 'Still first.']);
  const first = await user.run('exec', 'read the notes', '-o', 'answer.txt');
  expect(first).toMatchObject({ code: 0, stdout: 'It says first.\n' });
  expect(first.stderr).toMatch(/Looking\.\n✓ \$ cat notes.txt.*\n {2}│ first/);
  expect(readText(user.cwd, 'answer.txt')).toBe('It says first.');

  expect(await user.run('exec', 'resume', 'and now?')).toMatchObject({ code: 0, stdout: 'Still first.\n' });
  expect(user.model.requests.at(-1).raw).toMatch(/<epiphany_state>.*It says first\..*and now\?/);

  user.model.play('Off the record.');
  expect(await user.run('exec', '--ephemeral', 'resume', '--last', 'aside')).toMatchObject({
    stdout: 'Off the record.\n',
  });
  expect((await user.json('log'))[0].requests).toEqual(['and now?']);
});

test("it takes the arguments of Codex's SDK, and prints the events that the SDK reads", async () => {
  const plan = { calls: [{ name: 'update_plan', args: { plan: [{ step: 'Edit', status: 'completed' }] } }] };
  const usage = { input: 10, output: 2 };
  const steps = [plan, shell('echo hi'), editNotes(), { text: '{"ok":\u2028true}' }, { text: 'Again.' }];
  const user = await userWithModel(steps.map((step) => ({ ...step, usage })));
  const schema = { type: 'object', properties: { ok: { type: 'boolean' } } };
  const extra = makeFolder({
    'schema.json': `\ufeff${JSON.stringify(schema)}`,
    'a.png': Buffer.from('89504e470d0a1a0a', 'hex'),
  });
  const flags = [
    ['exec', '--experimental-json', '--config', 'web_search="disabled"', '--model', 'chosen'],
    ['--thread-source', 'sdk', '--sandbox', 'danger-full-access', '--cd', user.cwd, '--add-dir', extra],
    ['--skip-git-repo-check', '--output-schema', join(extra, 'schema.json'), '--cyber-access-program', 'standard'],
    ['--config', 'approval_policy="never"'],
  ].flat();

  const first = await user.pipe('edit the notes', ...flags);
  const [started, ...events] = eventsIn(first.stdout);
  const todo = { id: 'item_0', type: 'todo_list', items: [{ text: 'Edit', completed: true }] };
  const change = {
    id: 'item_2',
    type: 'file_change',
    changes: [{ path: join(user.cwd, 'notes.txt'), kind: 'update' }],
  };
  expect(events).toMatchObject([
    { type: 'turn.started' },
    { type: 'item.started', item: todo },
    {
      type: 'item.started',
      item: { id: 'item_1', type: 'command_execution', command: 'echo hi', status: 'in_progress' },
    },
    { type: 'item.completed', item: { id: 'item_1', aggregated_output: 'hi\n', exit_code: 0, status: 'completed' } },
    { type: 'item.started', item: change },
    { type: 'item.completed', item: { ...change, status: 'completed' } },
    { type: 'item.completed', item: { id: 'item_3', type: 'agent_message', text: '{"ok":\u2028true}' } },
    { type: 'item.completed', item: todo },
    { type: 'turn.completed', usage: { input_tokens: 40, cached_input_tokens: 0, output_tokens: 8 } },
  ]);
  expect(first.stdout).not.toContain('\u2028');
  expect(user.model.requests[0].body).toMatchObject({ model: 'chosen', text: { format: { schema } } });

  const second = eventsIn(
    (await user.pipe('again', ...flags, 'resume', started.thread_id, '--image', join(extra, 'a.png'))).stdout,
  );
  expect(second[0]).toEqual({ type: 'thread.started', thread_id: started.thread_id });
  expect(second.at(-1).usage.input_tokens).toBe(50);
  expect(user.model.requests.at(-1).raw).toContain('data:image/png;base64,');
});

test('a failed turn exits 1, and says why in both formats', async () => {
  const refusal = { status: 400, body: { error: { message: 'no thanks' } } };
  const user = await userWithModel([refusal, refusal]);
  expect(await user.run('exec', 'hi')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('no thanks'),
  });
  const { code, stdout } = await user.run('exec', '--json', 'hi');
  expect([code, eventsIn(stdout).at(-1)]).toEqual([
    1,
    { type: 'turn.failed', error: { message: expect.stringContaining('no thanks') } },
  ]);
});

test('a signal interrupts the turn, which is stored as interrupted', async () => {
  const user = await userWithModel([{ text: 'Endless', stall: true }]);
  const child = user.start('exec', 'hi');
  const stdout = text(child.stdout);
  await vi.waitFor(() => expect(user.model.requests).toHaveLength(1), 30_000);
  child.kill('SIGINT');
  expect([(await once(child, 'close'))[0], await stdout]).toEqual([130, '']);
  expect((await user.json('log'))[0]).toMatchObject({ status: 'interrupted' });
});

test('what needs approval is not done: the model hears why, and stderr says how to allow it', async () => {
  const user = await userWithModel([shell('touch made.txt'), 'I could not.']);
  const { code, stderr } = await user.run('exec', '-a', 'untrusted', 'make it');
  expect([code, existsSync(join(user.cwd, 'made.txt'))]).toEqual([0, false]);
  expect(stderr).toContain('nobody to ask. To allow it, add --ask-for-approval on-request');
  expect(user.model.requests.at(-1).raw).toContain('there is nobody to ask');
  expect(user.model.requests.at(-1).raw).not.toContain('user declined');
});

test('--plain gives no state, --enforce gates edits, and --ephemeral stores nothing', async () => {
  const user = await userWithModel(['Gone.', 'Plain.', editNotes(), 'Refused.']);
  await user.run('exec', '--ephemeral', 'hi');
  expect(await user.json('threads')).toEqual([]);
  await user.run('exec', '--plain', 'hi');
  expect(user.model.requests.at(-1).raw).not.toContain('epiphany_update');
  expect(await user.run('state', '--json')).toMatchObject({ code: 1, stdout: 'null\n' });
  await user.run('exec', '--enforce', 'edit');
  expect(readText(user.cwd, 'notes.txt')).toBe('first\n');
});

test.each([
  [['exec'], 'The prompt is empty'],
  [['exec', 'hi'], 'OPENAI_API_KEY'],
  [['exec', '--image', 'absent.png', 'hi'], 'There is no file absent.png'],
  [['exec', '--output-schema', 'notes.txt', 'hi'], 'notes.txt is not valid JSON'],
  [['exec', '--plain', '--enforce', 'hi'], 'cannot be used with'],
  [['exec', 'resume', 'hi'], 'has no thread'],
])('%j is refused, and leaves no thread', async (args, message) => {
  const user = newUser();
  expect(await user.run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(await user.json('threads')).toEqual([]);
});

test.each([[[]], [['--provider', 'absent']], [['--provider', 'bare', '-c', 'model_providers.bare.env_key=KEY']]])(
  'a refusal that asks for an edit of the config gives its full path, with %j',
  async (args) => {
    const user = newUser();
    expect((await user.run('exec', ...args, 'hi')).stderr).toContain(`${user.home}/config.toml`);
  },
);

test('a bad config is named by file, line and key', async () => {
  const user = newUser();
  writeFiles(user.home, { 'config.toml': 'model = "m"\nsandbox_mode = "loose"\n' });
  const { code, stderr } = await user.run('exec', 'hi');
  expect(code).toBe(2);
  expect(stderr).toMatch(/^error: .*config\.toml:2: sandbox_mode: .*\n$/);
});

test('--profile chooses settings, also for a resumed thread, and doctor names the keys that have no effect', async () => {
  const user = await userWithModel([editNotes(), 'I could not.', editNotes(), 'Nor now.']);
  appendFileSync(join(user.home, 'config.toml'), '[profiles.careful]\nsandbox_mode = "read-only"\ncolour = "red"\n');
  expect((await user.run('exec', '--profile', 'careful', 'edit')).stderr).toContain('add --sandbox workspace-write');
  expect((await user.run('exec', 'resume', '--last', 'edit')).stderr).toContain('add --sandbox workspace-write');
  expect(readText(user.cwd, 'notes.txt')).toBe('first\n');
  expect((await user.json('doctor'))[0]).toMatchObject({
    status: 'warning',
    detail: expect.stringMatching(/config.toml:\d+: profiles.careful.colour$/),
  });
});

test('a turn that breaks a rule ends with the harness saying so, and exits 1', async () => {
  const user = await userWithModel([shell('echo bad > notes.txt'), ...Array(3).fill('All done.')]);
  const invariants = [{ id: 'first', description: 'It says first', check: 'grep first notes.txt' }];
  writeFiles(user.cwd, { '.epiphany/map.json': JSON.stringify({ format_version: 1, invariants }) });
  const { code, stdout, stderr } = await user.run('exec', 'edit the notes');
  expect([code, stdout]).toEqual([1, 'All done.\n']);
  expect(stderr).toMatch(/✗ Epiphany: Changed notes\.txt\. Failed: .* Broken rule: "It says first"\..*\n$/);
});
