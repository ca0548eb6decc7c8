import { once } from 'node:events';
import { createServer } from 'node:http';
import { createGzip } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { fetchPage } from '../src/index.js';
import { markdownOf } from '../src/markdown.js';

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

const converted = async (html, options = {}) => (await fetchFrom(typed('text/html', html), options)).text;

test.each([
  ['<ol start=3><li><p>a</p><ul><li>b<li>c</ul><li>d</ol>e', '3. a\n   - b\n   - c\n4. d\n\ne'],
  ['<blockquote>a<br>b</blockquote><b> c </b>d<i></i> <code>x<b>y</b></code>', '> a\n> b\n\n**c** d `xy`'],
  [
    '<base href="http://b.invalid/d/"><a href=x><img alt=X></a><a href=y> </a><a href=#z>z</a>',
    '[X](http://b.invalid/d/x) z',
  ],
  ['<table><tr><td>a<h2>B</h2><p>c<p>d</table>', '| a\n\n## B\n\nc\n\nd'],
  ['<pre>\n```\n<b>a</b><br>b</pre>', '````\n```\na\nb\n````'],
  ['<table><tr><td><td><p>a<p>b</table><svg><text>no</text></svg>&amp;&eacute;', '| | a b |\n\n&é'],
])('%j is converted', async (html, markdown) => expect(await converted(html)).toBe(markdown));

test('a large page is converted whole, in steps between which it can be interrupted', async () => {
  const html = '<p>one &amp; two</p>'.repeat(90_000);
  expect((await converted(html)) === Array(90_000).fill('one & two').join('\n\n')).toBe(true);
  const stop = new AbortController();
  setImmediate(() => stop.abort(new Error('Esc')));
  await expect(markdownOf(html, 'http://a.invalid', stop.signal)).rejects.toThrow('Esc');
});

test.each([
  ['2000 deep', '<div>'.repeat(100_000)],
  ['over 8 MB', `<base href="/${'x'.repeat(100_000)}/">${'<a href=a>a</a>'.repeat(1000)}`],
])('a page that goes %s is refused', (message, html) => expect(converted(html)).rejects.toThrow(message));

test.each([
  ['text/html', Buffer.from('<meta charset="iso-8859-1">Café', 'latin1')],
  ['text/html; charset=none', 'Café'],
  ['text/plain', Buffer.from('\ufeffCafé', 'utf16le')],
])('%s is decoded as a browser would', async (type, body) =>
  expect((await fetchFrom(typed(type, body))).text).toBe('Café'),
);
