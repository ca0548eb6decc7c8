import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { sandboxStatus } from '@epiphany/sandbox';
import { eventually, MCP_SERVER, makeFolder, readText, requires, text } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { makeSetting, startServer } from './server.js';

const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of confined children');
const outputsIn = ({ requests }) => requests.at(-1).body.input.flatMap((item) => item.output ?? []);

/**
 * A script that leaves deaf processes behind, one of them in a session of its own. All hold a pipe open, so its end
 * shows that the last has died, whatever pid namespace they ran in.
 */
function lifeline(cwd) {
  execFileSync('mkfifo', [join(cwd, 'lifeline')]);
  const pipe = createReadStream(join(cwd, 'lifeline'));
  const detach = `child_process.spawn("sleep", ["300"], { detached: true, stdio: [0, 1, 2, 3] }).unref()`;
  return {
    script: `trap '' HUP INT TERM; exec 3>lifeline; '${process.execPath}' -e '${detach}'; sleep 300 & echo up >&3; wait`,
    alive: once(pipe, 'data'),
    dead: finished(pipe),
  };
}

const STOPS = {
  'an interrupt': (server, turn) => server.request('turn/interrupt', turn),
  'the end of its input': (server) => server.client.close(),
  SIGTERM: (server) => server.kill('SIGTERM'),
  SIGKILL: (server) => server.kill('SIGKILL'),
};

describe('no child outlives', () => {
  async function expectAllToEnd(stop, { sandbox, asMcpServer = false, tty = false } = {}) {
    const setting = await makeSetting({ sandbox });
    const { script, alive, dead } = lifeline(setting.cwd);
    const config = asMcpServer
      ? { 'mcp_servers.deaf': { command: 'sh', args: ['-c', script], startup_timeout_sec: 300 } }
      : {};
    const server = await startServer(setting);
    const threadId = await server.thread(undefined, { config });
    setting.model.play(shell(script, { tty }));
    const { turn } = await server.request('turn/start', { threadId, input: text('go') });
    await alive;
    await STOPS[stop](server, { threadId, turnId: turn.id });
    await expect(dead).resolves.toBeUndefined();
  }

  test.each(Object.keys(STOPS))('%s', (stop) => expectAllToEnd(stop));
  test('an interrupt, even if the command that left it ended many commands ago', async () => {
    const setting = await makeSetting();
    const { script, alive, dead } = lifeline(setting.cwd);
    const server = await startServer(setting);
    const threadId = await server.thread();
    const later = { calls: Array.from({ length: 40 }, () => shell('true').calls[0]) };
    await server.turn(threadId, 'go', shell(`(${script}) >/dev/null 2>&1 &`), later);
    await alive;
    await server.request('turn/interrupt', { threadId, turnId: '' });
    await expect(dead).resolves.toBeUndefined();
  });
  test('SIGKILL, in a terminal', () => expectAllToEnd('SIGKILL', { tty: true }));
  test('SIGKILL, as an MCP server', () => expectAllToEnd('SIGKILL', { asMcpServer: true }));
  test.runIf(confined).each(['an interrupt', 'SIGKILL'])('%s, in the sandbox', (stop) =>
    expectAllToEnd(stop, { sandbox: 'workspace-write' }),
  );
});

describe('a server that is stopped', () => {
  test('by SIGKILL in the second of three calls leaves every call an output, and none is run again', async () => {
    const setting = await makeSetting();
    const first = await startServer(setting);
    const threadId = await first.thread({ objective: 'Aim' });
    const commands = ['echo one >> log', 'echo two >> log; echo begun; sleep 300', 'echo three >> log'];
    setting.model.play({ calls: commands.flatMap((command) => shell(command).calls) });
    await first.request('turn/start', { threadId, input: text('go') });
    await first.until('item/commandExecution/outputDelta');
    await first.kill();

    const second = await startServer(setting);
    expect((await second.request('thread/read', { threadId, includeTurns: true })).thread.turns).toMatchObject([
      { status: 'interrupted' },
    ]);
    const { thread } = await second.request('thread/resume', { threadId });
    expect(thread.turns).toMatchObject([{ status: 'interrupted' }]);
    expect(thread.epiphanyState.ledger.requests).toMatchObject([{ text: 'go', status: 'interrupted' }]);
    await second.turn(threadId, 'go on');
    expect(outputsIn(setting.model)).toEqual(
      ['Exit code: 0', 'Outcome unknown', 'Outcome unknown'].map((words) => expect.stringContaining(words)),
    );
    expect(readText(setting.cwd, 'log')).toBe('one\ntwo\n');
  });

  test('by SIGTERM first writes the end of its turn, and exits with 0', async () => {
    const setting = await makeSetting();
    const server = await startServer(setting);
    const { thread } = await server.request('thread/start');
    setting.model.play({ text: 'Partial', stall: true });
    await server.request('turn/start', { threadId: thread.id, input: text('go') });
    await server.until('item/agentMessage/delta');
    expect(await server.kill('SIGTERM')).toEqual([0, null]);
    const last = JSON.parse(readFileSync(thread.path, 'utf8').trimEnd().split('\n').at(-1));
    expect(last).toMatchObject({ type: 'turn_completed', payload: { status: 'interrupted' } });
  });
});

describe('on a full disk', () => {
  const LIMIT = 64 * 1024;
  /** The system refuses to grow a file past the limit, after taking the part that fits. */
  const launcher = ['bash', '-c', `trap '' XFSZ; ulimit -f ${LIMIT / 1024}; exec "$@"`, 'bash'];

  test('a write that fails changes nothing, and the thread goes on with what fits', async () => {
    const setting = await makeSetting();
    const server = await startServer(setting, { launcher });
    const threadId = await server.thread({ objective: 'Aim' });
    const { path } = (await server.request('thread/read', { threadId })).thread;
    const before = readFileSync(path, 'utf8');
    const storageFailed = { data: { code: 'storageFailed' }, message: expect.stringContaining(path) };
    const notes = Array.from({ length: 100 }, (_, index) => `${index}`.repeat(700));
    await expect(server.update(threadId, { scratch: { notes } })).rejects.toMatchObject(storageFailed);
    await expect(server.turn(threadId, 'x'.repeat(LIMIT))).rejects.toMatchObject(storageFailed);
    expect(readFileSync(path, 'utf8')).toBe(before);
    expect(await server.state(threadId)).not.toHaveProperty('scratch');

    const failed = await server.turn(threadId, 'one', { text: 'x'.repeat(LIMIT), ...shell('touch ran') });
    expect(failed).toMatchObject({ status: 'failed', error: { message: storageFailed.message } });
    expect(existsSync(join(setting.cwd, 'ran'))).toBe(false);
    expect((await server.turn(threadId, 'two')).status).toBe('completed');
  });

  test('a turn whose end cannot be written is not reported as completed', async () => {
    const setting = await makeSetting();
    const server = await startServer(setting, { launcher });
    const { id: threadId, path } = (await server.request('thread/start')).thread;
    // Leaves room for the answer and its usage, and not for the end.
    const fill = () => ({ text: 'x'.repeat(LIMIT - statSync(path).size - 290), usage: { input: 1, output: 1 } });
    expect((await server.turn(threadId, 'go', fill)).status).toBe('failed');
    expect(server.paramsOf('item/completed').at(-1).item.type).toBe('agentMessage');
    await server.kill();
    const { thread } = await (await startServer(setting)).request('thread/resume', { threadId });
    expect(thread.turns).toMatchObject([{ status: 'interrupted' }]);
  });
});

test('the bundle holds the libraries that load on first use: YAML for skills, and the MCP client', async () => {
  const setting = await makeSetting({
    files: { '.agents/skills/release/SKILL.md': '---\ndescription: >\n  Cut a\n  release.\n---\n' },
    config: `[mcp_servers.kit]\ncommand = ${JSON.stringify(process.execPath)}\nargs = [${JSON.stringify(MCP_SERVER)}]\nstartup_timeout_sec = 30\ndefault_tools_approval_mode = "approve"`,
  });
  const server = await startServer(setting);
  await server.turn(await server.thread(), 'go', call('mcp__kit__echo', { words: 'hi' }));
  expect(server.paramsOf('warning')).toEqual([]);
  expect(setting.model.requests[0].raw).toContain('release: Cut a release.');
  expect(outputsIn(setting.model)).toEqual(['hi']);
});

test('a client that stops reading its pipe does not stall the turn', async () => {
  const setting = await makeSetting();
  const server = await startServer(setting);
  const threadId = await server.thread();
  server.child.stdout.pause();
  const turn = server.turn(threadId, 'go', shell('yes | head -c 1000000'), shell('touch reached'));
  await eventually(() => existsSync(join(setting.cwd, 'reached')));
  server.child.stdout.resume();
  expect((await turn).status).toBe('completed');
});

test.runIf(process.platform === 'linux')(
  'with no sandbox, a command runs only with leave, and the question says why',
  async () => {
    const setting = await makeSetting({ sandbox: 'workspace-write' });
    const broken = makeFolder();
    symlinkSync('/bin/false', join(broken, 'bwrap'));
    const server = await startServer(setting, { env: { PATH: `${broken}:${process.env.PATH}` } });
    await server.turn(await server.thread(), 'nobody answers', shell('touch no'));
    expect(outputsIn(setting.model)).toEqual([expect.stringMatching(/no sandbox.*nobody to ask/s)]);

    server.client.handle('item/commandExecution/requestApproval', () => ({ decision: 'accept' }));
    await server.turn(
      await server.thread(undefined, { approvalPolicy: 'never' }),
      'nobody is asked',
      shell('touch no'),
    );
    await server.turn(await server.thread(), 'go', shell('touch yes'), patch('*** Add File: patched', '+x'));
    expect(server.paramsOf('item/commandExecution/requestApproval').at(-1).reason).toContain('unconfined');
    expect(['no', 'yes', 'patched'].filter((name) => existsSync(join(setting.cwd, name)))).toEqual(['yes', 'patched']);
  },
);
