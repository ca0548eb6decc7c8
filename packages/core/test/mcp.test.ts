import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { eventually, localServer, MCP_SERVER, SDK_MCP_SERVER } from '@epiphany/test-kit';
import { answer } from '@epiphany/test-kit/mcp-server';
import { call } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startRig, statuses } from './rig.js';

const kit = (more = '', mode = 'approve') =>
  localServer('kit', [MCP_SERVER], `startup_timeout_sec = 30\ndefault_tools_approval_mode = "${mode}"\n${more}`);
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
  await rig.until('itemStarted', ({ item }) => item.type === 'mcpToolCall');
  rig.session(threadId).interrupt(turnId);
  expect((await ended()).status).toBe('interrupted');
  expect(statuses(await rig.turn(threadId, 'again', use('echo', { words: 'hi' })))).toEqual(['completed']);
});

test('servers that are missing, exit or stay silent cost one warning each, and the others work', async () => {
  const broken = `[mcp_servers.missing]\ncommand = "/no/such/program"\n${localServer('exits', ['-e', '0'])}${localServer('silent', SILENT, 'startup_timeout_sec = 0.1')}`;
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
    config: localServer(
      'silent',
      ['-e', 'fs.writeFileSync("begun", ""); process.stdin.resume()'],
      'startup_timeout_sec = 600',
    ),
  });
  const threadId = await rig.thread();
  const { turnId, ended } = await rig.begin(threadId, 'go');
  await eventually(() => existsSync(join(rig.cwd, 'begun')));
  rig.session(threadId).interrupt(turnId);
  expect((await ended()).status).toBe('interrupted');
  await rig.harness.close();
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

test("the config's secrets are masked in a server's result, and a mask is never sent to it", async () => {
  const rig = await startRig({ config: kit('env = { KIT_TOKEN = "made-up-kit-1" }') });
  const readEnv = () => call(offered(rig)[1].name, '');
  const turn = await rig.turn(await rig.thread(), 'go', readEnv, use('echo', { words: '[masked:KIT_TOKEN]' }));
  expect(JSON.parse(rig.outputs()[0]).KIT_TOKEN).toBe('[masked:KIT_TOKEN]');
  expect(statuses(turn)).toEqual(['completed', 'failed']);
  expect(JSON.stringify(rig.events)).not.toContain('made-up-kit-1');
});

test('a server of the newest version is followed as its tools change, and the model gets all that it can read', async () => {
  const rig = await startRig({
    config: localServer(
      'kit',
      [SDK_MCP_SERVER, 'reject'],
      'startup_timeout_sec = 30\ndefault_tools_approval_mode = "approve"',
    ),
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
