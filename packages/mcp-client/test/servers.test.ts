import { Home } from '@epiphany/rollout';
import { failure, MCP_SERVER, makeFolder, SDK_MCP_SERVER } from '@epiphany/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { askingFor } from '../src/approval.js';
import { McpServers, signInToMcpServer } from '../src/index.js';

const local = (args, more = {}) => ({ command: process.execPath, args, startup_timeout_sec: 30, ...more });

/** What a turn gets of these servers. */
function connect(servers) {
  const mcp = new McpServers(new Home(makeFolder()));
  onTestFinished(() => mcp.close());
  const warnings = [];
  const { signal } = new AbortController();
  const mask = (text) => text.replaceAll('Unlock first', '[masked]');
  const callbacks = mcp.callbacks({
    id: 't',
    signal,
    cwd: makeFolder(),
    servers,
    mask,
    warn: (text) => warnings.push(text),
  });
  const context = { turnId: 't', signal, mask, outputLimit: 10_000, emit() {} };
  async function prepare(name, args = {}) {
    const tool = (await callbacks.tools()).find(({ spec }) => spec.name === `mcp__kit__${name}`);
    return tool.prepare({ input: JSON.stringify(args) }, context);
  }
  return {
    callbacks,
    warnings,
    prepare,
    names: async () => (await callbacks.tools()).map(({ spec }) => spec.name),
    call: async (name, args) => (await prepare(name, args)).run({}),
  };
}

test('a call says what it will do before it is made, and a server that died starts again', async () => {
  const { prepare, call } = connect({ kit: local([MCP_SERVER]) });
  const effect = { type: 'remote', server: 'kit', tool: 'echo', args: { words: 'hi' }, readOnly: false };
  expect((await prepare('echo', { words: 'hi' })).effect).toEqual({ ...effect, asking: 'untilAllowed' });
  expect((await prepare('draw')).effect).toMatchObject({ readOnly: true, asking: 'never' });
  await expect(call('fail')).rejects.toThrow('It broke');
  await expect(call('die')).rejects.toThrow(/closed/i);
  expect(await call('echo', { words: 'back' })).toMatchObject({ output: 'back' });
});

test('only enabled tools of enabled servers are offered, under names that providers take', async () => {
  const long = 'a server with a name that is far too long for any provider to take';
  const { names, warnings } = connect({
    [long]: local([MCP_SERVER], { enabled_tools: ['echo', 'draw', 'die'], disabled_tools: ['die'] }),
    off: { command: '/no/such/program', enabled: false },
    missing: { command: '/no/such/program' },
  });
  const offered = await names();
  expect(offered).toEqual(Array(2).fill(expect.stringMatching(/^mcp__a_server_\w{50}$/)));
  expect(offered[0]).not.toBe(offered[1]);
  expect(warnings).toEqual([expect.stringContaining('"missing" did not start')]);
});

test("a server's instructions are masked context, and its structured results are kept", async () => {
  const { callbacks, call } = connect({ kit: local([SDK_MCP_SERVER, 'reject']) });
  expect(await call('unlock')).toMatchObject({ output: 'Unlocked\n{"tools":3}', structured: { tools: 3 } });
  const told = JSON.stringify(callbacks.context({ fresh: true }).standing);
  expect([told.includes('[masked]'), told.includes('Unlock first')]).toEqual([true, false]);
});

test.each([
  [undefined, {}, 'untilAllowed'],
  [undefined, { readOnlyHint: true }, 'never'],
  ['auto', { readOnlyHint: true, destructiveHint: true }, 'untilAllowed'],
  ['writes', { readOnlyHint: true, destructiveHint: true }, 'never'],
  ['writes', {}, 'untilAllowed'],
  ['prompt', { readOnlyHint: true }, 'always'],
  ['approve', { destructiveHint: true }, 'never'],
])('under %s, for a server or for one tool, a tool with %j is asked about: %s', (mode, hints, asking) => {
  expect(askingFor({ default_tools_approval_mode: mode }, 'a', hints)).toBe(asking);
  const own = { default_tools_approval_mode: mode && 'prompt', tools: { a: { approval_mode: mode } } };
  expect(askingFor(own, 'a', hints)).toBe(asking);
});

test('a sign-in to a server that is unknown or local is refused with the cause', async () => {
  const config = { file: 'config.toml', mcp_servers: { kit: local([MCP_SERVER]) } };
  const signIn = (name) => signInToMcpServer(config, new Home(makeFolder()), name, () => {});
  await expect(signIn('other')).rejects.toMatchObject(failure('notFound', '[mcp_servers.other]'));
  await expect(signIn('kit')).rejects.toMatchObject(failure('notApproved', 'runs on this machine'));
});
