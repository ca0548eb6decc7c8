import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { EXECUTABLE, newUser } from './user.js';

function newHost() {
  const user = newUser();
  const hook = (name: string, more = {}) =>
    user.pipe(JSON.stringify({ hook_event_name: name, session_id: 'a', cwd: user.cwd, ...more }), 'hook');
  async function connect(env = {}) {
    const client = new Client({ name: 'test', version: '1' });
    const server = { command: process.execPath, args: [EXECUTABLE, 'mcp'], cwd: user.cwd };
    await client.connect(new StdioClientTransport({ ...server, env: { ...user.env, ...env } }));
    onTestFinished(() => client.close());
    return (name: string, args = {}) => client.callTool({ name, arguments: args });
  }
  return { ...user, hook, connect };
}

test('twenty processes that write at once, to a thread that is not there yet, lose nothing', async () => {
  const host = newHost();
  const names = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);
  await Promise.all([
    ...names(12).map((name) => host.hook('UserPromptSubmit', { session_id: name, prompt: name })),
    ...names(4).map((name) => host.run('pin', name, 'workspace')),
    ...names(4).map(async (id) => {
      const call = await host.connect();
      await call('epiphany_update', { patch: { subgoals: [{ id: `goal-${id}`, title: id, status: 'pending' }] } });
    }),
  ]);
  const { revision, ledger, invariants, subgoals } = await host.json('state', 'workspace');
  expect(ledger.requests.map(({ text }) => text).sort()).toEqual(names(12).sort());
  expect(invariants.map(({ description }) => description).sort()).toEqual(names(4));
  expect(subgoals.map(({ title }) => title).sort()).toEqual(names(4));
  expect(revision).toBe(1 + 4 + 4);
}, 120_000);

test('the hook answers alike with its compiled code, without it, and with a damaged copy', async () => {
  const host = newHost();
  const invariants = [{ id: 'rate', description: 'A fifth', code_refs: [{ path: 'src/tax.ts', symbol: 'taxOf' }] }];
  writeFiles(host.cwd, { '.epiphany/map.json': JSON.stringify({ format_version: 1, invariants }) });
  const first = await host.hook('SessionStart');
  expect(JSON.parse(first.stdout).hookSpecificOutput.additionalContext).toContain('src/tax.ts:1-3');
  expect(await host.hook('SessionStart')).toEqual(first);

  const cache = join(host.home, 'cache', `hook-${process.version}`);
  writeFileSync(cache, readFileSync(cache).subarray(0, 80));
  expect(await host.hook('SessionStart')).toEqual(first);
});

test('an event that parses a command does not spoil the compiled code', async () => {
  const host = newHost();
  await host.hook('SessionStart');
  await host.hook('PreToolUse', { tool_name: 'Bash', tool_use_id: 'a', tool_input: { command: 'npm test' } });
  const cache = join(host.home, 'cache', `hook-${process.version}`);
  const saved = readFileSync(cache);
  await host.hook('SessionStart');
  expect(readFileSync(cache).equals(saved)).toBe(true);
});

test('whatever is wrong, the hook says so on stderr and lets the host go on', async () => {
  const host = newHost();
  const goesOn = (cause: string) => ({ code: 0, stdout: '', stderr: expect.stringContaining(cause) });
  expect(await host.pipe('{', 'hook')).toEqual(goesOn('not valid JSON'));
  expect(await host.pipe(' '.repeat(33 * 2 ** 20), 'hook')).toEqual(goesOn('over 32 MB'));
  expect(await host.pipe('{}', 'hook', '--unheard-of')).toEqual(goesOn('session_id'));
  expect(await host.hook('Stop', { cwd: join(host.cwd, 'gone') })).toEqual(goesOn('gone'));
  expect(await host.hook('SomethingNew')).toEqual({ code: 0, stdout: '', stderr: '' });
  host.env.EPIPHANY_HOME = join(host.cwd, 'notes.txt');
  expect(await host.hook('UserPromptSubmit')).toEqual(goesOn('notes.txt'));
});

test("Claude Code's events go to its project's thread, wherever its shell has moved", async () => {
  const host = newHost();
  host.env.CLAUDE_PROJECT_DIR = host.cwd;
  await host.hook('UserPromptSubmit', { cwd: makeFolder(), prompt: 'From elsewhere' });
  expect((await host.run('log', 'workspace')).stdout).toContain('From elsewhere');
});

test.runIf(process.platform === 'linux')('with no sandbox, a check is refused until the config allows it', async () => {
  const host = newHost();
  const broken = makeFolder();
  writeFileSync(join(broken, 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const call = await host.connect({ PATH: `${broken}:${host.env.PATH}` });
  const check = () => call('epiphany_check', { command: 'touch ran' });

  const advice = { text: expect.stringContaining('allow_unsandboxed_checks = true') };
  expect(await check()).toMatchObject({ isError: true, content: [advice] });
  expect(existsSync(join(host.cwd, 'ran'))).toBe(false);
  writeFiles(host.home, { 'config.toml': 'allow_unsandboxed_checks = true' });
  await check();
  expect(existsSync(join(host.cwd, 'ran'))).toBe(true);
});

test('the MCP server exits when its input ends', async () => {
  expect(await newHost().run('mcp')).toEqual({ code: 0, stdout: '', stderr: '' });
});
