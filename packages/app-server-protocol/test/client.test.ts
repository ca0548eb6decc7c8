import { expect, test, vi } from 'vitest';
import { AppServerClient, memoryTransports, webSocketTransport } from '../src/index.js';

function connect() {
  const [near, server] = memoryTransports();
  const received = [];
  server.onMessage = (message) => received.push(message);
  return { client: new AppServerClient(near), server, received };
}

test('answers find their requests in any order, and a refusal keeps its code', async () => {
  const { client, server } = connect();
  const first = client.request('thread/read', { threadId: 'a' });
  const second = client.request('thread/loaded/list', {});
  server.send({ id: 2, result: { data: [], nextCursor: null } });
  server.send({ id: 1, error: { code: -32600, message: 'No such thread.', data: { code: 'threadNotFound' } } });
  await expect(first).rejects.toMatchObject({ name: 'RpcError', code: -32600, data: { code: 'threadNotFound' } });
  expect(await second).toEqual({ data: [], nextCursor: null });
});

test('a listener hears notifications until it stops', async () => {
  const { client, server } = connect();
  const heard = [];
  const stop = client.on('warning', ({ message }) => {
    heard.push(message);
    stop();
  });
  for (const message of ['one', 'two']) server.send({ method: 'warning', params: { message } });
  server.close();
  await client.closed;
  expect(heard).toEqual(['one']);
});

test('every request of the server gets an answer, also with no handler or a failing one', async () => {
  const { client, server, received } = connect();
  client.handle('item/commandExecution/requestApproval', ({ command }) => {
    if (command !== 'ls') throw new Error('Nobody is there.');
    return { decision: 'accept' };
  });
  server.send({ id: 'a', method: 'item/commandExecution/requestApproval', params: { command: 'ls' } });
  server.send({ id: 'b', method: 'item/commandExecution/requestApproval', params: { command: 'rm' } });
  server.send({ id: 'c', method: 'item/fileChange/requestApproval', params: {} });
  await vi.waitFor(() => expect(received).toHaveLength(3));
  expect(Object.fromEntries(received.map(({ id, result, error }) => [id, result ?? error.code]))).toEqual({
    a: { decision: 'accept' },
    b: -32603,
    c: -32601,
  });
});

test('a closed connection rejects the requests in flight and all later ones', async () => {
  const { client, server } = connect();
  const inFlight = client.request('thread/list', {});
  server.close();
  await expect(inFlight).rejects.toMatchObject({ code: -32000 });
  await expect(client.request('thread/list', {})).rejects.toMatchObject({ code: -32000 });
});

test('a WebSocket holds messages until it opens, and outlives a malformed frame', async () => {
  const frames = [];
  const socket = Object.assign(new EventTarget(), { readyState: 0, send: (text) => frames.push(JSON.parse(text)) });
  const answer = new AppServerClient(webSocketTransport(socket)).request('account/read', {});
  expect(frames).toEqual([]);
  socket.readyState = 1;
  socket.dispatchEvent(new Event('open'));
  expect(frames).toEqual([{ id: 1, method: 'account/read', params: {} }]);
  for (const data of ['{not json', 'null', '{"id":1,"result":{"requiresOpenaiAuth":false}}']) {
    socket.dispatchEvent(new MessageEvent('message', { data }));
  }
  expect(await answer).toEqual({ requiresOpenaiAuth: false });
});
