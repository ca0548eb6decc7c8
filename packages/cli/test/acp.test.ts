import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { client, ndJsonStream } from '@agentclientprotocol/sdk';
import { eventually, MCP_SERVER, readText, writeFiles } from '@epiphany/test-kit';
import { call, configFor, outputsIn, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { EXECUTABLE, editNotes, newUser, userWithModel } from './user.js';

const ACPX = fileURLToPath(new URL('../node_modules/acpx/dist/cli.js', import.meta.url));

/** An editor on the official SDK, with `epiphany acp` as its agent. `answer` picks the kind of option for a question. */
async function openEditor(user, answer = () => 'allow_once') {
  const child = user.start('acp');
  const [updates, questions] = [[], []];
  const { agent } = client({ name: 'editor' })
    .onNotification('session/update', ({ params }) => void updates.push(params.update))
    .onRequest('session/request_permission', async ({ params }) => {
      questions.push(params.toolCall);
      const kind = await Promise.resolve(answer());
      const option = params.options.find((one) => one.kind === kind);
      return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
    })
    .connect(ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  await agent.request('initialize', { protocolVersion: 1 });
  const all = (kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  return {
    agent,
    child,
    questions,
    all,
    said: (kind = 'agent_message_chunk') => all(kind).map(({ content }) => content.text),
    start: async (mcpServers = []) => (await agent.request('session/new', { cwd: user.cwd, mcpServers })).sessionId,
    prompt: async (sessionId, text) =>
      (await agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })).stopReason,
  };
}

test('acpx drives a turn with an approval, and cancels the next', async () => {
  const user = await userWithModel([editNotes(), 'Edited.', { text: 'Endless', stall: true }]);
  const agent = `${process.execPath} ${EXECUTABLE} acp -c approval_policy=untrusted`;
  const acpx = async (...args) => {
    const line = [ACPX, '--agent', agent, '--approve-all', '--format', 'json', '--ttl', '1', ...args];
    return (await promisify(execFile)(process.execPath, line, user)).stdout;
  };
  await acpx('sessions', 'new');
  expect(await acpx('prompt', 'mend the notes')).toMatch(/session\/request_permission.*Edited\..*end_turn/s);
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');

  const running = acpx('prompt', 'go on');
  await eventually(() => user.model.requests.length === 3);
  await acpx('cancel');
  expect(await running).toContain('"stopReason":"cancelled"');
  await user.model.requests[2].closed;
  await acpx('sessions', 'close');
});

test('an editor sees text, calls, diffs and plans, lends its MCP server, and loads the session again', async () => {
  const plan = [{ step: 'Edit the notes', status: 'in_progress' }];
  const user = await userWithModel([
    call('update_plan', { plan }),
    shell('touch no.txt'),
    editNotes(),
    call('mcp__lent__echo', { words: 'lent words' }),
    { reasoning: 'Hmm.', text: ['All ', 'done.'] },
  ]);
  const answers = ['reject_once', 'allow_once', 'allow_always'];
  const editor = await openEditor(user, () => answers.shift());
  const sessionId = await editor.start([{ name: 'lent', command: process.execPath, args: [MCP_SERVER], env: [] }]);
  await editor.agent.request('session/set_mode', { sessionId, modeId: 'ask' });
  expect(await editor.prompt(sessionId, 'mend the notes')).toBe('end_turn');

  const diff = { type: 'diff', path: join(user.cwd, 'notes.txt'), oldText: 'first\n', newText: 'second\n' };
  expect(editor.questions).toMatchObject([{ title: 'touch no.txt' }, { content: [diff] }, { title: 'lent: echo' }]);
  expect(existsSync(join(user.cwd, 'no.txt'))).toBe(false);
  expect(editor.all('tool_call_update').map(({ status }) => status)).toEqual(['failed', 'completed', 'completed']);
  expect(outputsIn(user.model.requests.at(-1)).at(-1)).toBe('lent words');
  expect(editor.said()).toEqual(['All ', 'done.', expect.stringMatching(/> Epiphany: .*notes.txt/)]);
  expect(editor.said('agent_thought_chunk').join('')).toBe('Hmm.');
  editor.child.stdin.end();
  expect(await once(editor.child, 'exit')).toEqual([0, null]);

  const later = await openEditor(user);
  const { sessions } = await later.agent.request('session/list', { cwd: user.cwd });
  expect(sessions).toMatchObject([{ sessionId, title: 'mend the notes' }]);
  const { modes } = await later.agent.request('session/load', { sessionId, cwd: user.cwd, mcpServers: [] });
  expect(modes.currentModeId).toBe('ask');
  expect(later.said('user_message_chunk')).toEqual(['mend the notes']);
  expect(later.all('tool_call')[1]).toMatchObject({ status: 'completed', content: [diff] });
  for (const { all } of [editor, later])
    expect(all('plan')).toMatchObject([{ entries: [{ content: 'Edit the notes', status: 'in_progress' }] }]);
});

test('an editor plans, runs slash commands, and cancels at any moment', async () => {
  const user = await userWithModel([editNotes(), '1. Edit the notes', editNotes(), 'Done.', 'A summary.', 'Hello.']);
  writeFiles(user.cwd, { '.claude/commands/greet.md': 'Greet $ARGUMENTS warmly.' });
  let answer = () => 'allow_once';
  const editor = await openEditor(user, () => answer());
  const sessionId = await editor.start();
  await editor.prompt(sessionId, '/Plan mend the notes');
  expect(editor.all('tool_call_update').map(({ status }) => status)).toEqual(['failed', 'completed', 'completed']);
  expect(editor.all('current_mode_update').map(({ currentModeId }) => currentModeId)).toEqual(['plan', 'custom']);
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');
  expect(editor.all('available_commands_update')[0].availableCommands).toContainEqual(
    expect.objectContaining({ name: 'greet' }),
  );
  await editor.prompt(sessionId, '/compact the ports');
  expect(user.model.requests.at(-1).raw).toContain('in it: the ports');
  await editor.prompt(sessionId, '/greet Ada');
  expect(user.model.requests.at(-1).raw).toContain('Greet Ada warmly.');

  const cancel = () => editor.agent.notify('session/cancel', { sessionId });
  await editor.agent.request('session/set_mode', { sessionId, modeId: 'ask' });
  answer = cancel;
  user.model.play(shell('touch no.txt'), { stall: true }, { stall: true });
  expect(await editor.prompt(sessionId, 'while it asks')).toBe('cancelled');
  expect(existsSync(join(user.cwd, 'no.txt'))).toBe(false);
  expect(await Promise.all([editor.prompt(sessionId, 'at once'), cancel()])).toContain('cancelled');

  const running = editor.prompt(sessionId, 'until it is closed');
  await eventually(() => user.model.requests.at(-1).raw.includes('until it is closed'));
  await editor.agent.request('session/close', { sessionId });
  expect(await running).toBe('cancelled');
});

test("a session has its own project's model and servers, wherever the editor started the agent", async () => {
  const user = await userWithModel(['Hello.']);
  const config = configFor(user.model, { config: '[mcp_servers.lent]\nurl = "' + user.model.baseUrl + '"' });
  writeFiles(user.home, { 'config.toml': '' });
  writeFiles(user.cwd, { '.epiphany/config.toml': config });
  await user.run('trust', '--yes');
  const editor = await openEditor({ ...user, start: () => user.start('acp', '-C', user.home) });
  const sessionId = await editor.start([{ name: 'lent', command: process.execPath, args: [MCP_SERVER], env: [] }]);
  expect(await editor.prompt(sessionId, 'hello')).toBe('end_turn');
  expect(user.model.requests[0].raw).toContain('mcp__editor-lent__echo');
});

test('a refusal reaches the editor in its own words, and leaves no thread', async () => {
  const user = newUser();
  const editor = await openEditor(user);
  await expect(editor.prompt(await editor.start(), 'hello')).rejects.toThrow('No model is set up');
  await expect(editor.prompt('other', 'hello')).rejects.toThrow('is not open');
  await expect(editor.agent.request('session/new', { cwd: join(user.cwd, 'gone'), mcpServers: [] })).rejects.toThrow(
    'is not a folder',
  );
  expect(await user.json('threads')).toEqual([]);
});
