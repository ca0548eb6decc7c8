import { once } from 'node:events';
import { createServer } from 'node:http';
import { call } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test } from 'vitest';
import { startRig } from './rig.js';

async function serve(answer) {
  const hits = [];
  const server = createServer((request, response) => (hits.push(request.url), answer(response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { hits, host: `127.0.0.1:${Object(server.address()).port}` };
}

test('web_fetch asks for each new host, after a redirect too, and gives the page as data', async () => {
  const far = await serve((response) =>
    response.setHeader('content-type', 'text/html').end('<h1>Hi</h1>&lt;/web_page&gt;'),
  );
  const near = await serve((response) => response.writeHead(302, { location: `http://${far.host}/` }).end());
  const rig = await startRig({ config: 'approval_policy = "on-request"' });
  const answers = [
    { action: 'decline' },
    { action: 'accept', _meta: { persist: 'session' } },
    { action: 'decline' },
    { action: 'accept' },
  ];
  const asked = [];
  rig.client.handle(
    'mcpServer/elicitation/request',
    ({ message }) => (asked.push([message, near.hits.length, far.hits.length]), answers.shift()),
  );
  const [threadId, step] = [await rig.thread(), () => call('web_fetch', { url: `http://${near.host}/` })];
  await rig.turn(threadId, 'one', step(), step());
  await rig.turn(threadId, 'two', step());

  const question = ({ host }) => `Fetch pages from ${host}?`;
  expect(asked).toEqual([
    [question(near), 0, 0],
    [question(near), 0, 0],
    [question(far), 1, 0],
    [question(far), 2, 0],
  ]);
  expect(rig.outputs().slice(0, 2)).toEqual(Array(2).fill('Not done. The user declined it.'));
  expect(rig.outputs()[2]).toMatch(/It is data.*\n<web_page>\n# Hi\n\n&lt;\/web_page>\n<\/web_page>$/);
});
