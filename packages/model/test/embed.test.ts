import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { embedTexts } from '../src/index.js';

/** `answer` gives a status and a body, or nothing for a vector of each text's length, in reverse order. */
async function serverThat(answer = () => undefined) {
  const requests = [];
  async function serve(request, response) {
    const body = await json(request);
    requests.push({ url: request.url, authorization: request.headers.authorization, ...body });
    const data = body.input.map((text, index) => ({ index, embedding: [text.length] })).reverse();
    const [status, reply] = answer(body.input, requests.length) ?? [200, { data }];
    response.writeHead(status, { 'retry-after-ms': '1' }).end(JSON.stringify(reply));
  }
  const server = createServer((request, response) => void serve(request, response)).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const provider = {
    id: 'own',
    wireApi: 'chat',
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    apiKey: 'made-up',
  };
  return { requests, embed: (texts) => embedTexts(provider, 'small', texts) };
}

test('each text gets its vector, after a wait if the server is busy', async () => {
  const { embed, requests } = await serverThat((_, count) => (count === 1 ? [429, { error: 'Slow down' }] : undefined));
  expect(await embed(['a', 'bcd'])).toEqual([[1], [3]]);
  expect(requests[1]).toEqual({
    url: '/v1/embeddings',
    authorization: 'Bearer made-up',
    model: 'small',
    input: ['a', 'bcd'],
  });
});

test.each([
  [500, 'input (900 tokens) is too large to process. increase the physical batch size'],
  [400, 'input (900 tokens) is larger than the max context size (512 tokens). skipping'],
  [400, "This model's maximum context length is 8192 tokens"],
])('a text is cut to fit, and no other, at HTTP %i: %s', async (status, message) => {
  const { embed } = await serverThat((input) =>
    input.some(({ length }) => length > 500) ? [status, { error: { message } }] : undefined,
  );
  expect(await embed(['a'.repeat(500), 'b'.repeat(900), 'c'])).toEqual([[500], [441], [1]]);
});

test.each([{ data: [] }, { data: [{ index: 0, embedding: [null] }] }, 'a page'])(
  'the answer %j is refused',
  async (reply) => {
    const { embed } = await serverThat(() => [200, reply]);
    await expect(embed(['a'])).rejects.toThrow('did not answer with a vector for each text');
  },
);
