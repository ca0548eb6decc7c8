import { expect, test } from 'vitest';
import { Feed } from '../src/feed.js';
import { relayEvents } from '../src/relay-events.js';
import { messageOf, serverOverrides } from '../src/requests.js';
import { toolCallOf } from '../src/tool-calls.js';

const update = (diff) => ({
  type: 'fileChange',
  id: 'edit',
  status: 'completed',
  changes: [{ path: '/shop/a b.txt', kind: { type: 'update', move_path: null }, diff }],
});

test('each hunk becomes its two texts, with their own line ends', () => {
  const diff =
    '@@ -3,2 +3,2 @@\n @@ same\r\n--- old\r\n+++ new\r\n@@ -9 +9 @@\n-last\n\\ No newline at end of file\n+last\n';
  expect(toolCallOf(update(diff), '/shop', { ended: true })).toMatchObject({
    title: 'Edit a b.txt',
    locations: [{ path: '/shop/a b.txt', line: 3 }],
    content: [
      { oldText: '@@ same\r\n-- old\r\n', newText: '@@ same\r\n++ new\r\n' },
      { oldText: 'last', newText: 'last\n' },
    ],
  });
});

test("a command's output cannot leave its code block", () => {
  const item = { type: 'commandExecution', id: '1', status: 'failed', aggregatedOutput: '```\n\x1b[1m![](x)\n' };
  expect(toolCallOf(item, '/', { ended: true }).content[0].content.text).toBe('````\n```\n![](x)\n````');
});

test('a message arrives whole and once, however much of it was streamed, and apart from the next', () => {
  const texts = [];
  const feed = new Feed('/', ({ content }) => texts.push(content.text));
  feed.stream('agent_message_chunk', 'a', 'Hel');
  feed.item({ type: 'agentMessage', id: 'a', text: 'Hello' }, { ended: true });
  feed.item({ type: 'agentMessage', id: 'b', text: 'Bye' }, { ended: true });
  expect(texts.join('')).toBe('Hello\n\nBye');
});

test('a mention stands in the message as its path, and what is embedded is attached', () => {
  const { text, attached } = messageOf([
    { type: 'text', text: 'Compare' },
    { type: 'resource_link', name: 'é', uri: 'file:///shop/caf%C3%A9%20au%20lait.ts' },
    { type: 'text', text: ' with ' },
    { type: 'resource', resource: { uri: 'file:///shop/b.ts#L2:3', text: 'unsaved' } },
    { type: 'image', mimeType: 'image/png', data: 'AAAA' },
  ]);
  expect(text).toBe('Compare /shop/café au lait.ts with /shop/b.ts#L2:3');
  expect(attached).toEqual([
    { type: 'text', text: '/shop/b.ts#L2:3:\n```\nunsaved\n```' },
    { type: 'image', url: 'data:image/png;base64,AAAA' },
  ]);
});

test("an editor's server does not take on the keys of the user's with the same name", () => {
  const server = { type: 'http', name: 'docs', url: 'https://docs.example', headers: [{ name: 'a', value: 'b' }] };
  expect(serverOverrides([server], ['docs'])).toEqual({
    mcp_servers: { 'editor-docs': { url: 'https://docs.example', http_headers: { a: 'b' } } },
  });
  expect(() => serverOverrides([{ ...server, type: 'sse' }], [])).toThrow('"docs" uses SSE');
});

test('an editor hears that the server is silent, apart from the answer', () => {
  const [updates, listeners] = [[], {}];
  const feed = new Feed('/', (sent) => updates.push([sent.sessionUpdate, sent.content.text]));
  relayEvents({ on: (method, listener) => (listeners[method] = listener) }, new Map([['t', { feed }]]));
  for (const silentSeconds of [15, 0]) listeners.warning({ threadId: 't', message: 'Silent', silentSeconds });
  expect(updates).toEqual([['agent_thought_chunk', expect.stringContaining('Silent')]]);
});
