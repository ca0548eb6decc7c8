import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { cookieFor, startSite } from '../src/page/site.js';

/** Unlike `fetch`, this sends the path and the Host header as they are given. */
async function request(url, path, headers = {}) {
  const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

function socketOpens(url, headers) {
  const socket = new WebSocket(`ws://${url.host}/`, { headers });
  return once(socket, 'open')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.terminate());
}

test('the page is on loopback, and needs the token, which is new at each start', async () => {
  const [{ url }, other] = await Promise.all([startSite({}), startSite({})]);
  expect(url.hostname).toBe('127.0.0.1');
  expect(url.searchParams.get('token')).toMatch(/^[\w-]{32,}$/);

  for (const path of ['/', '/map', '/?token=', `/${other.url.search}`]) {
    const refused = await request(url, path);
    expect([path, refused.status, refused.headers['set-cookie']]).toEqual([path, 401, undefined]);
  }
  expect((await request(url, `/${url.search}`)).headers['set-cookie'][0]).toMatch(
    /(?=.*HttpOnly)(?=.*SameSite=Strict)/,
  );

  const { origin } = url;
  const cookie = await cookieFor(url);
  expect(await socketOpens(url, { origin })).toBe(false);
  expect(await socketOpens(url, { origin, cookie: `${cookie}x` })).toBe(false);
  expect(await socketOpens(url, { origin, cookie })).toBe(true);
});

test('even with the token, another Host or Origin is refused, and the policy is strict', async () => {
  const { url } = await startSite({});
  const cookie = await cookieFor(url);
  const host = `rebound.invalid:${url.port}`;
  expect((await request(url, '/', { cookie, host })).status).toBe(403);
  expect(await socketOpens(url, { cookie, host, origin: `http://${host}` })).toBe(false);
  for (const origin of ['http://other.invalid', 'http://127.0.0.1:1', 'null']) {
    expect([origin, await socketOpens(url, { cookie, origin })]).toEqual([origin, false]);
  }

  const { status, headers } = await request(url, '/map', { cookie });
  expect(status).toBe(200);
  const policy = headers['content-security-policy'];
  expect(policy.split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "connect-src 'self'", "frame-ancestors 'none'"]),
  );
  expect(policy).not.toMatch(/unsafe|\*/);
});

test('no file outside the workspace is served, over HTTP or through the protocol', async () => {
  const outside = makeFolder({ 'secret.txt': 'swordfish\n' });
  const secret = join(outside, 'secret.txt');
  const { url, cwd, client } = await startSite({ '.gitignore': '.env\n', 'open.txt': 'plain\n' });
  writeFiles(cwd, { '.env': 'swordfish\n' });
  symlinkSync(secret, join(cwd, 'link.txt'));

  const cookie = await cookieFor(url);
  for (const up of ['/..', '/%2e%2e', '%2f..']) {
    const { body } = await request(url, `/assets${up.repeat(20)}${secret}`, { cookie });
    expect(body).not.toContain('swordfish');
  }

  const read = (path, elsewhere) =>
    client.request('workspace/epiphany/code', { cwd: elsewhere, ref: { path, start_line: 1, end_line: 1 } }).then(
      ({ now }) => now,
      () => null,
    );
  expect(await read('open.txt')).toContain('plain');
  for (const path of [secret, relative(cwd, secret), 'link.txt', '.env'])
    expect([path, await read(path)]).toEqual([path, null]);
  expect(await read('secret.txt', outside)).toBeNull();
  await expect(client.request('workspace/epiphany/retrieve', { cwd: outside, query: 'swordfish' })).rejects.toThrow();
  await expect(client.request('thread/start', { cwd: outside })).rejects.toThrow();
});
