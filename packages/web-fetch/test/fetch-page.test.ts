import { once } from 'node:events';
import { createServer } from 'node:http';
import { createGzip } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { fetchPage } from '../src/index.js';

async function fetchFrom(answer, options = {}) {
  const server = createServer((_, response) => answer(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const beforeRedirect = () => Promise.reject(new Error('refused'));
  return fetchPage(`http://127.0.0.1:${Object(server.address()).port}/docs/`, { beforeRedirect, ...options });
}
const typed = (type, body) => (response) => response.setHeader('content-type', type).end(body);
const redirect = (location) => (response) => response.writeHead(302, { location }).end();

test('a page keeps its headings, links, code and tables, and loses its scripts', async () => {
  const html = `<head><title>T</title><style>p{}</style></head><h2>Café</h2><script>run()</script><p>See <a href="b">a_b</a></p>
    <pre>if (a &lt; b)\n  go()</pre><table><tr><th>Key</th><th>Use</th></tr><tr><td>x</td><td>y</td></tr></table>`;
  const { text, url } = await fetchFrom(typed('text/html; charset=iso-8859-1', Buffer.from(html, 'latin1')));
  expect(text).toBe(`## Café\n\nSee [a_b](${url}b)\n\n\`\`\`\nif (a < b)\n  go()\n\`\`\`\n\n| Key | Use |\n| x | y |`);
});

test('an endless answer is cut, compressed or not', async () => {
  const page = await fetchFrom((response) => {
    const packer = createGzip();
    packer.pipe(response.setHeader('content-encoding', 'gzip'));
    const more = () => response.destroyed || packer.write('a'.repeat(2 ** 20), () => packer.flush(more));
    more();
  });
  expect([page.text.length, page.isCut]).toEqual([2 * 2 ** 20, true]);
});

test.each([
  ['an image', typed('image/png', 'x'), 'image/png, not text'],
  ['a missing page', (response) => response.writeHead(404).end(), 'answered 404'],
  ['a loop of redirects', redirect('/again'), 'more than 5 times'],
  ['a redirect to another scheme', redirect('data:text/plain,x'), 'must be an http or https URL'],
])('%s is an error that says so', (_, answer, message) => expect(fetchFrom(answer)).rejects.toThrow(message));

test('a body that stalls is given up', () =>
  expect(fetchFrom((response) => response.write('a'), { timeoutMs: 200 })).rejects.toThrow('more than 0.2 s'));
