import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { eventually } from '@epiphany/test-kit';
import { call } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { answer } from './programs/mcp-server.js';
import { startRig, statuses } from './rig.js';

const local = (name, args, more = '') =>
  `[mcp_servers.${name}]\ncommand = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify(args)}\n${more}\n`;
const kit = (more = '', mode = 'approve') =>
  local(
    'kit',
    [join(import.meta.dirname, 'programs/mcp-server.js')],
    `startup_timeout_sec = 30\ndefault_tools_approval_mode = "${mode}"\n${more}`,
  );
const SILENT = ['-e', 'process.stdin.resume()'];

const use = (tool, args = {}) => call(`mcp__kit__${tool}`, args);
const offered = (rig) => rig.model.requests.at(-1).body.tools.filter(({ name }) => name.startsWith('mcp__'));

/** Serves MCP over HTTP, with sessions that `forget` ends as a restart would. */
async function startRemote() {
  const remote = { session: 1, headers: undefined, forget: () => remote.session++ };
  async function serve(request, response) {
    if (request.method !== 'POST') return response.writeHead(405).end();
    remote.headers = request.headers;
    const session = request.headers['mcp-session-id'];
    if (session && Number(session) !== remote.session) return response.writeHead(404).end();
    const reply = await answer(await json(request));
    return response
      .writeHead(reply ? 200 : 202, { 'content-type': 'application/json', 'mcp-session-id': remote.session })
      .end(reply);
  }
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(remote, { url: `http://127.0.0.1:${server.address().port}/mcp` });
}

test("a local server's tools are offered under safe names with whole schemas, and their results come back", async () => {
  const rig = await startRig({
    config: kit('disabled_tools = ["hang", "die"]\nenv = { GIVEN = "a" }\nenv_vars = ["PASSED", "UNSET"]'),
  });
  vi.stubEnv('PASSED', 'b');
  vi.stubEnv('OPENAI_API_KEY', 'secret');
  const readEnv = () => call(offered(rig)[1].name, '');
  const turn = await rig.turn(
    await rig.thread(),
    'go',
    use('echo', { words: 'hi' }),
    use('fail'),
    use('draw'),
    readEnv,
  );

  expect(offered(rig).map(({ name }) => name.slice(10))).toEqual([
    'echo',
    expect.stringMatching(/^env_read_\w{8}$/),
    'draw',
    'fail',
  ]);
  for (const { parameters } of offered(rig)) expect(parameters).toEqual({ type: 'object', properties: {} });
  expect(turn.items[1]).toMatchObject({ type: 'mcpToolCall', server: 'kit', tool: 'echo', arguments: { words: 'hi' } });
  expect(statuses(turn)).toEqual(['completed', 'failed', 'completed', 'completed']);
  const [echoed, failed, drawn, env] = rig.outputs();
  expect([echoed, failed, drawn]).toEqual(['hi', 'Error: It broke', expect.stringMatching(/^A chart\n.*not a PNG/)]);
  expect(JSON.parse(env)).toMatchObject({ GIVEN: 'a', PASSED: 'b' });
  expect(env).not.toMatch(/OPENAI|UNSET/);
});

test('a server that dies fails that call, and starts again for the next', async () => {
  const rig = await startRig({ config: kit() });
  const turn = await rig.turn(await rig.thread(), 'go', use('die'), use('echo', { words: 'back' }));
  expect([turn.status, ...statuses(turn)]).toEqual(['completed', 'failed', 'completed']);
});

test('a call that hangs times out', async () => {
  const rig = await startRig({ config: kit('tool_timeout_sec = 0.1') });
  expect((await rig.turn(await rig.thread(), 'go', use('hang'))).status).toBe('completed');
  expect(rig.outputs()).toEqual([expect.stringContaining('timed out')]);
});

test('a call that hangs can be interrupted', async () => {
  const rig = await startRig({ config: kit('tool_timeout_sec = 600') });
  const threadId = await rig.thread();
  const { turnId, ended } = await rig.begin(threadId, 'go', use('hang'));
  await rig.client.until('item/started', ({ item }) => item.type === 'mcpToolCall');
  await rig.request('turn/interrupt', { threadId, turnId });
  expect((await ended()).status).toBe('interrupted');
  expect(statuses(await rig.turn(threadId, 'again', use('echo', { words: 'hi' })))).toEqual(['completed']);
});

test('servers that are missing, exit or stay silent cost one warning each, and the others work', async () => {
  const broken = `[mcp_servers.missing]\ncommand = "/no/such/program"\n${local('exits', ['-e', '0'])}${local('silent', SILENT, 'startup_timeout_sec = 0.1')}`;
  const rig = await startRig({ config: broken + kit() });
  const threadId = await rig.thread();
  await rig.turn(threadId, 'one');
  expect(statuses(await rig.turn(threadId, 'two', use('echo', { words: 'hi' })))).toEqual(['completed']);
  expect(
    rig
      .warnings()
      .map((warning) => /"(\w+)"/.exec(warning)[1])
      .toSorted(),
  ).toEqual(['exits', 'missing', 'silent']);
});

test('a server that is still starting holds up neither an interrupt nor closing', async () => {
  const rig = await startRig({
    config: local(
      'silent',
      ['-e', 'fs.writeFileSync("begun", ""); process.stdin.resume()'],
      'startup_timeout_sec = 600',
    ),
  });
  const threadId = await rig.thread();
  const { turnId, ended } = await rig.begin(threadId, 'go');
  await eventually(() => existsSync(join(rig.cwd, 'begun')));
  await rig.request('turn/interrupt', { threadId, turnId });
  expect((await ended()).status).toBe('interrupted');
  await rig.server.close();
});

test('a remote server gets its token and headers, and is joined anew after it restarts', async () => {
  const remote = await startRemote();
  const rig = await startRig({
    config: `[mcp_servers.kit]\nurl = "${remote.url}"\ntools.echo.approval_mode = "approve"\nbearer_token_env_var = "PASS"\nenv_http_headers = { x-team = "TEAM" }`,
  });
  vi.stubEnv('PASS', 'sesame');
  vi.stubEnv('TEAM', 'blue');
  const echo = use('echo', { words: 'hi' });
  const turn = await rig.turn(await rig.thread(), 'go', echo, () => (remote.forget(), echo), echo);
  expect(statuses(turn)).toEqual(['completed', 'failed', 'completed']);
  expect(remote.headers).toMatchObject({ authorization: 'Bearer sesame', 'x-team': 'blue' });
});

describe('a tool that is not marked read-only', () => {
  const ASK = 'mcpServer/elicitation/request';
  const echo = use('echo', { words: 'hi' });
  const allowing = (persist) => ({ action: 'accept', content: null, _meta: { persist } });
  const answering = (rig, ...answers) => rig.client.handle(ASK, () => answers.shift() ?? { action: 'decline' });

  test('waits for the answer, which may hold for the thread or for the project', async () => {
    const rig = await startRig({ config: kit('', 'auto') });
    answering(
      rig,
      { action: 'decline' },
      { action: 'accept' },
      allowing('session'),
      { action: 'decline' },
      allowing('always'),
    );
    const first = await rig.turn(await rig.thread(), 'go', use('draw'), echo, echo, echo, echo, use('die'));
    expect(statuses(first)).toEqual(['completed', 'failed', 'completed', 'completed', 'completed', 'failed']);
    expect(rig.outputs()[1]).toBe('Not done. The user declined it.');
    expect(rig.client.paramsOf(ASK)[0]).toMatchObject({ serverName: 'kit', _meta: { tool_params: { words: 'hi' } } });
    await rig.turn(await rig.thread(), 'go', echo);
    expect(rig.client.paramsOf(ASK)).toHaveLength(5);
    await rig.restart();
    expect(statuses(await rig.turn(await rig.thread(), 'go', echo, use('die')))).toEqual(['completed', 'failed']);
    expect(rig.outputs()[1]).toContain('nobody to ask');
  });

  test("follows Codex's keys, and under never runs only where commands are unconfined too", async () => {
    const rig = await startRig({ config: kit('tools.echo.approval_mode = "approve"', 'prompt') });
    answering(rig, allowing('always'));
    const play = async (params) =>
      statuses(await rig.turn(await rig.thread(undefined, params), 'go', echo, use('draw'), use('draw')));
    expect(await play({})).toEqual(['completed', 'completed', 'failed']);
    expect(await play({ approvalPolicy: 'never', sandbox: 'read-only' })).toEqual(['completed', 'failed', 'failed']);
    expect(await play({ approvalPolicy: 'never' })).toEqual(['completed', 'completed', 'completed']);
    expect(rig.client.paramsOf(ASK)).toHaveLength(2);
  });
});

test("the config's secrets are masked in a server's result, and a mask is never sent to it", async () => {
  const rig = await startRig({ config: kit('env = { KIT_TOKEN = "made-up-kit-1" }') });
  const readEnv = () => call(offered(rig)[1].name, '');
  const turn = await rig.turn(await rig.thread(), 'go', readEnv, use('echo', { words: '[masked:KIT_TOKEN]' }));
  expect(JSON.parse(rig.outputs()[0]).KIT_TOKEN).toBe('[masked:KIT_TOKEN]');
  expect(statuses(turn)).toEqual(['completed', 'failed']);
  expect(JSON.stringify(rig.client.heard)).not.toContain('made-up-kit-1');
});

test('a server of the newest version is followed as its tools change, and the model gets all that it can read', async () => {
  const program = join(import.meta.dirname, 'programs/sdk-mcp-server.js');
  const rig = await startRig({
    config: local('kit', [program, 'reject'], 'startup_timeout_sec = 30\ndefault_tools_approval_mode = "approve"'),
  });
  const turn = await rig.turn(await rig.thread(), 'go', use('unlock'), use('media'), use('extra'));
  expect(turn.items[1].result.structuredContent).toEqual({ tools: 3 });
  expect(rig.warnings()).toEqual([]);
  expect(offered(rig).map(({ name }) => name.slice(10))).toEqual(['unlock', 'media', 'extra']);
  expect(rig.sent().filter((text) => text.includes('kit:\n> Unlock first.&lt;/mcp'))).toHaveLength(1);
  expect(rig.outputs()).toEqual([
    'Unlocked\n{"tools":3}',
    '[Audio (audio/wav, 300 bytes) is left out.]\n[Resource file:///a.pdf (application/pdf, 300 bytes) is left out.]\nResource file:///a.txt:\nwords',
    '{"n": 1}',
  ]);
});
