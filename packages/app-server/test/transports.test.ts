import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import { PassThrough } from 'node:stream';
import { AppServerClient, memoryTransports, webSocketTransport } from '@epiphany/app-server-protocol';
import { eventually, makeFolder, refusal, text } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { AppServer, listen, serveStdio } from '../src/index.js';
import { connect, startRig } from './rig.js';

const HELLO = { id: 0, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } };
const MB = 2 ** 20;
/** As JSON, each command's output takes 6 MB: together, more than a socket's buffers and the server's patience. */
const FLOOD = Array.from({ length: 4 }, () => shell("head -c 1000000 /dev/zero | tr '\\0' '\\1'"));

function startStdio(server) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStdio(server, input, output);
  const send = (...messages) => input.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  let received = '';
  const read = () => output.setEncoding('utf8').on('data', (chunk) => (received += chunk));
  const messages = () =>
    received
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  onTestFinished(() => (input.end(), output.resume(), served));
  return { input, output, served, send, read, messages, received: () => received };
}

describe('stdio', () => {
  test('outlives malformed lines, refuses bad requests by code, and answers all before it ends', async () => {
    const stdio = startStdio(new AppServer({ home: makeFolder() }));
    stdio.read();
    stdio.send({ id: 'early', method: 'thread/list' });
    stdio.input.write(`\ufeff${JSON.stringify(HELLO)}\r\n\n{"id":\n\0\n[]\nnull\n`);
    stdio.send(
      { ...HELLO, id: 'again' },
      { id: 'unknown', method: '__proto__' },
      { id: 'params', method: 'thread/read', params: { threadId: 7 } },
      { id: 'experimental', method: 'thread/epiphany/read', params: { threadId: 'a' } },
    );
    stdio.input.write(`{"id":"deep","method":"thread/list","params":{"a":${'['.repeat(9999)}${']'.repeat(9999)}}}\n`);
    stdio.input.write('{"id":"long","method":"thread/list","params":{"a":"');
    for (let sent = 0; sent < 40; sent++) stdio.input.write(Buffer.alloc(MB, 'x'));
    stdio.input.end('"}}\n{"id":"last","method":"thread/list"}');
    await stdio.served;
    expect(Object.fromEntries(stdio.messages().map(({ id, error }) => [id, error?.data.code ?? 'result']))).toEqual({
      early: 'notInitialized',
      0: 'result',
      again: 'alreadyInitialized',
      unknown: 'unknownMethod',
      params: 'invalidParams',
      experimental: 'experimentalApiRequired',
      deep: 'limitExceeded',
      long: 'limitExceeded',
      last: 'result',
    });
  });

  test('splits on the newline byte alone, even inside a character, and answers before it notifies', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const stdio = startStdio(rig.server);
    stdio.read();
    stdio.send(HELLO);
    const words = 'one\u2028😀\u2029two';
    const line = JSON.stringify({ id: 1, method: 'turn/start', params: { threadId, input: text(words) } });
    for (const byte of Buffer.from(`${line}\n`)) stdio.input.write(Buffer.of(byte));
    await eventually(() => stdio.received().includes('turn/completed'));
    expect(rig.sent().at(-1)).toBe(words);
    expect(stdio.received()).not.toMatch(/[\u2028\u2029]/);
    expect(
      stdio
        .messages()
        .slice(0, 2)
        .map(({ id }) => id),
    ).toEqual([0, 1]);
  });
});

describe('a client that does not read', () => {
  async function expectNoStall(rig, threadId, catchUp) {
    const turn = await rig.turn(threadId, 'go', ...FLOOD);
    const messages = await catchUp();
    const named = (name, heard) => heard.filter(({ method }) => method === name);
    const deltas = (heard) => named('item/commandExecution/outputDelta', heard).length;
    expect(deltas(messages)).toBeLessThan(deltas(rig.client.heard));
    expect(named('item/completed', messages).map(({ params }) => params.item)).toEqual(turn.items);
  }

  test('on stdio stalls no turn, and misses only deltas', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const stdio = startStdio(rig.server);
    stdio.send(HELLO, { id: 1, method: 'thread/resume', params: { threadId } });
    await expectNoStall(rig, threadId, async () => {
      stdio.read();
      await eventually(() => stdio.received().includes('turn/completed'));
      return stdio.messages();
    });
  });

  test('on a WebSocket stalls no turn, and misses only deltas', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const socket = new WebSocket((await startListening(rig.server)).url);
    const messages = [];
    socket.on('message', (data) => messages.push(JSON.parse(data)));
    await once(socket, 'open');
    for (const message of [HELLO, { id: 1, method: 'thread/resume', params: { threadId } }])
      socket.send(JSON.stringify(message));
    await eventually(() => messages.some(({ id }) => id === 1));
    socket.pause();
    await expectNoStall(rig, threadId, async () => {
      socket.resume();
      await eventually(() => messages.some(({ method }) => method === 'turn/completed'));
      return messages;
    });
  });

  test('gets only the latest state when it catches up, and is dropped if it falls hopelessly behind', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const [ours, theirs] = memoryTransports();
    let backlog = 0;
    rig.server.accept(Object.assign(ours, { backlog: () => backlog }));
    const slow = await connect({ connect: () => theirs });
    await slow.request('thread/resume', { threadId });
    backlog = 5 * MB;
    for (const objective of ['one', 'two', 'three']) await rig.update(threadId, { objective });
    backlog = 0;
    expect((await slow.until('thread/epiphany/stateUpdated')).epiphanyState.objective).toBe('three');
    backlog = 300 * MB;
    expect((await rig.turn(threadId, 'go')).status).toBe('completed');
    await slow.closed;
  });
});

async function startListening(server, options = {}) {
  const listener = await listen(server, { host: '127.0.0.1', port: 0, ...options });
  onTestFinished(() => listener.close());
  return listener;
}

describe('the WebSocket listener', () => {
  const newServer = (cwd) => new AppServer({ home: makeFolder(), cwd });
  const statusOf = (url, headers = {}) =>
    new Promise((resolve) => {
      const socket = new WebSocket(url, { headers });
      socket.on('open', () => resolve(101)).on('unexpected-response', (_, response) => resolve(response.statusCode));
    });

  test('refuses foreign origins, and names that were only pointed at loopback', async () => {
    const { url, port } = await startListening(newServer());
    const cases = [
      [{}, 101],
      [{ origin: `http://127.0.0.1:${port}` }, 101],
      [{ origin: 'https://example.invalid' }, 403],
      [{ origin: `http://127.0.0.1:${port + 1}` }, 403],
      [{ origin: 'null' }, 403],
      [{ host: `example.invalid:${port}`, origin: `http://example.invalid:${port}` }, 403],
    ];
    for (const [headers, status] of cases) expect([headers, await statusOf(url, headers)]).toEqual([headers, status]);
  });

  test('with a token takes only that, and off loopback does not start without one', async () => {
    const { url } = await startListening(newServer(), { token: 'sesame' });
    expect(await statusOf(url)).toBe(401);
    expect(await statusOf(url, { authorization: 'Bearer sesam' })).toBe(401);
    expect(await statusOf(url, { authorization: 'Bearer sesame' })).toBe(101);
    expect(await statusOf(`${url}/?token=sesame`)).toBe(101);
    await expect(listen(newServer(), { host: '0.0.0.0', port: 0 })).rejects.toThrow('needs a token');
  });

  test('names a port that is taken', async () => {
    const { port } = await startListening(newServer());
    await expect(listen(newServer(), { host: '127.0.0.1', port })).rejects.toThrow(`127.0.0.1:${port}`);
  });

  test("with a page serves only that folder's files, and only its own workspace", async () => {
    const assets = makeFolder({ 'index.html': 'The page' });
    const { url, port } = await startListening(newServer(makeFolder()), { token: 'sesame', assets });
    const page = await fetch(url);
    const headers = { cookie: page.headers.get('set-cookie').split(';')[0] };
    expect(await page.text()).toBe('The page');
    expect((await fetch(`http://127.0.0.1:${port}/`)).status).toBe(401);
    expect((await fetch(`http://127.0.0.1:${port}/..%2fother.html`, { headers })).status).toBe(404);
    const client = new AppServerClient(webSocketTransport(new WebSocket(`ws://127.0.0.1:${port}`, { headers })));
    await client.initialize({ name: 'test', version: '1' });
    await expect(client.request('thread/start', { cwd: assets })).rejects.toMatchObject(
      refusal('invalidParams', 'only'),
    );
  });

  test('drops a client for a frame past the limit, and closes though a refused one stays connected', async () => {
    const listener = await listen(newServer(), { host: '127.0.0.1', port: 0 });
    const greedy = new WebSocket(listener.url).on('error', () => {});
    await once(greedy, 'open');
    greedy.send(Buffer.alloc(33 * MB));
    expect((await once(greedy, 'close'))[0]).toBe(1009);

    const lingering = connectSocket({ host: '127.0.0.1', port: listener.port, allowHalfOpen: true });
    onTestFinished(() => void lingering.destroy());
    lingering.write('GET / HTTP/1.1\r\nhost: example.invalid\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n');
    expect(String(await once(lingering, 'data'))).toContain('403');
    await listener.close();
  });
});
