import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { writeFiles } from '@epiphany/test-kit';
import { call, configFor } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test } from 'vitest';
import { userWithModel } from './user.js';

async function serve(answer) {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.headers);
    void text(request).then((body) => {
      const [status, json, headers] = answer(new URL(request.url, origin), body, request) ?? [404];
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, heard };
}

/** An MCP server, and on another origin its authority, which checks PKCE and takes each refresh token once. */
async function startProtected() {
  const world = { issued: 0, expired: false, denies: false, challenge: '' };
  const issue = () => {
    world.expired = false;
    return [200, { token_type: 'Bearer', access_token: `access-${++world.issued}`, refresh_token: `r${world.issued}` }];
  };
  const authority = await serve(({ pathname, searchParams: query, origin }, body) => {
    if (pathname === '/register') return [201, { ...JSON.parse(body), client_id: 'client' }];
    if (pathname === '/authorize') {
      world.challenge = query.get('code_challenge');
      const answer = world.denies ? 'error=access_denied' : 'code=code';
      return [302, {}, { location: `${query.get('redirect_uri')}?${answer}&state=${query.get('state')}` }];
    }
    if (pathname === '/token') {
      const form = new URLSearchParams(body);
      const proof = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      const granted = proof === world.challenge || form.get('refresh_token') === `r${world.issued}`;
      return granted ? issue() : [400, { error: 'invalid_grant' }];
    }
    const endpoints = { authorization_endpoint: `${origin}/authorize`, token_endpoint: `${origin}/token` };
    const takes = { response_types_supported: ['code'], code_challenge_methods_supported: ['S256'] };
    return [200, { issuer: origin, registration_endpoint: `${origin}/register`, ...endpoints, ...takes }];
  });
  const mcp = await serve(({ pathname, origin }, body, { headers, method: verb }) => {
    if (pathname === '/about') return [200, { resource: `${origin}/mcp`, authorization_servers: [authority.origin] }];
    if (world.expired || headers.authorization !== `Bearer access-${world.issued}`)
      return [401, {}, { 'www-authenticate': `Bearer resource_metadata="${origin}/about"` }];
    if (verb !== 'POST') return [405];
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return [202];
    const serverInfo = { name: 'wiki', version: '1' };
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
      'tools/list': { tools: [{ name: 'look', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }] },
      'tools/call': { content: [{ type: 'text', text: 'A private page' }] },
    }[method];
    return [200, { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: method } }) }];
  });

  const user = await userWithModel();
  const config = `[mcp_servers.wiki]\nurl = "${mcp.origin}/mcp"\nhttp_headers = { x-team = "blue" }`;
  writeFiles(user.home, { 'config.toml': configFor(user.model, { config }) });
  async function login() {
    const child = user.start('mcp', 'login', 'wiki', '--no-open');
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    const [address] = await once(child.stdout, 'data');
    await fetch(String(address));
    const [stderr, [code]] = await ended;
    return { code, stderr };
  }
  return { world, authority, mcp, user, login };
}

test('a server that wants a sign-in says how, works after it, and stays signed in when its token expires', async () => {
  const { world, authority, mcp, user, login } = await startProtected();
  user.model.play('Nothing.');
  expect((await user.run('exec', 'look')).stderr).toContain('epiphany mcp login wiki');
  expect(authority.heard).toEqual([]);

  expect(await login()).toMatchObject({ code: 0 });
  const [file] = readdirSync(join(user.home, 'sign-ins'));
  expect(statSync(join(user.home, 'sign-ins', file)).mode & 0o777).toBe(0o600);

  world.expired = true;
  user.model.play(call('mcp__wiki__look', {}), 'Found.');
  await user.run('exec', 'look');
  expect(user.model.requests.at(-1).raw).toContain('A private page');
  expect(mcp.heard.at(-1)).toMatchObject({ authorization: 'Bearer access-2', 'x-team': 'blue' });
  expect(JSON.stringify(authority.heard)).not.toContain('blue');
});

test('a sign-in that is denied, or to no such server, fails with the cause and stores nothing', async () => {
  const { world, user, login } = await startProtected();
  world.denies = true;
  expect(await login()).toEqual({ code: 2, stderr: expect.stringContaining('access_denied') });
  expect((await user.run('mcp', 'login', 'other')).stderr).toContain('[mcp_servers.other]');
  expect(readdirSync(user.home)).not.toContain('sign-ins');
});
