import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { auth, extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client';
import { McpCredentials } from './credentials.js';

const WAIT_MINUTES = 10;
const REQUEST_MS = 30_000;

/** OAuth's flow for a native program: the user visits an address, and the browser comes back to a port on loopback. */
export async function signIn(
  { url, fetch, file }: { url: string; fetch: FetchLike; file: string },
  visit: (address: URL) => void,
): Promise<void> {
  const state = randomUUID();
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  try {
    // A server on a TCP port always has an address of this shape.
    const redirectUrl = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;
    const cameBack = new Promise<URLSearchParams | undefined>((resolve) => {
      setTimeout(resolve, WAIT_MINUTES * 60_000, undefined).unref();
      listener.on('request', (request, response) => {
        const query = URL.parse(request.url ?? '', redirectUrl)?.searchParams;
        if (query?.get('state') !== state) return void response.writeHead(404).end();
        response.writeHead(200, { 'content-type': 'text/plain' });
        response.end('Epiphany has the answer. Go back to the terminal.', () => resolve(query));
      });
    });
    const credentials = McpCredentials.fresh(file, {
      redirectUrl,
      state,
      visit(address) {
        // The address is given to the system's opener, which would run other schemes.
        if (!/^https?:$/.test(address.protocol)) throw new Error('Its sign-in address is not a web page.');
        visit(address);
      },
    });
    const fetchFn: FetchLike = (target, init) => fetch(target, { signal: AbortSignal.timeout(REQUEST_MS), ...init });

    // A refusal says where the server's metadata is, and which scope it wants.
    const refusal = await fetchFn(url, {
      method: 'POST',
      redirect: 'manual',
      headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' }),
    });
    await refusal.body?.cancel();
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(refusal);
    const options = { serverUrl: url, resourceMetadataUrl, scope, fetchFn };
    await auth(credentials, options);

    const answer = await cameBack;
    if (!answer) throw new Error(`The browser did not come back within ${WAIT_MINUTES} minutes.`);
    const authorizationCode = answer.get('code');
    if (!authorizationCode) throw new Error(`It answered ${answer.get('error_description') ?? answer.get('error')}.`);
    await auth(credentials, { ...options, authorizationCode, iss: answer.get('iss') ?? undefined });
  } finally {
    listener.close().closeAllConnections();
  }
}
