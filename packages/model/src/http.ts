import type { ClientRequest, IncomingMessage } from 'node:http';
import { errnoOf } from '@epiphany/protocol';
import { endpoint, isLoopback, shown } from './address.js';
import { agentFor, clientFor, proxyFor } from './agents.js';
import { connectionFailure } from './failures/connection.js';
import { ABORTED, Failure } from './failures/failure.js';
import { httpFailure } from './failures/reported.js';
import type { Provider } from './port.js';
import { wires } from './wires/index.js';

const CONNECT_TIMEOUT_MS = 15_000;
const IDLE_TIMEOUT_MS = 300_000;
/** A local model can be silent for a long time while it reads the prompt. */
const LOCAL_IDLE_TIMEOUT_MS = 1_200_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MAX_ERROR_LENGTH = 64 * 1024;

export interface Call {
  provider: Provider;
  path: string;
  /** JSON to post. Without it the call is a GET. */
  body?: Buffer;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A response with a 2xx status. Its stream is text, and any error on it is passed through `explain`. */
export interface Reply {
  url: URL;
  response: IncomingMessage;
  explain: (error: unknown) => Failure;
}

/** Sends one request. Rejects with a `Failure`. Redirects are never followed: they would carry the key elsewhere. */
export async function send(call: Call): Promise<Reply> {
  const { provider, signal } = call;
  const url = endpoint(provider, call.path);
  if (!url) {
    const message = `The base_url of provider "${provider.id}" must be an address that starts with http:// or https://.`;
    throw new Failure({ kind: 'badRequest', message });
  }
  let proxy: URL | undefined;
  const explain = (error: unknown) => {
    if (signal?.aborted) return ABORTED;
    return error instanceof Failure ? error : connectionFailure(error, provider, url, proxy);
  };
  try {
    proxy = await proxyFor(url);
    const response = await request(call, url, proxy);
    const reply = { url, response, explain };
    const { statusCode = 0, headers } = response;
    if (statusCode < 300) return reply;
    const text = await readText(reply).catch(() => '');
    throw httpFailure(provider, url, { status: statusCode, headers, text });
  } catch (error) {
    throw explain(error);
  }
}

/** The response's text, or as much of it as it takes to pass `limit`. */
export async function readText({ response, explain }: Reply, limit = MAX_ERROR_LENGTH): Promise<string> {
  let text = '';
  try {
    for await (const chunk of response) {
      text += chunk;
      if (text.length > limit) break;
    }
  } catch (error) {
    throw explain(error);
  }
  return text;
}

async function request(call: Call, url: URL, proxy: URL | undefined): Promise<IncomingMessage> {
  const { provider, body, signal } = call;
  const agent = await agentFor(url, proxy);
  signal?.throwIfAborted();
  const outgoing = clientFor(url).request(url, {
    method: body ? 'POST' : 'GET',
    agent,
    headers: {
      'user-agent': 'epiphany',
      accept: body ? 'text/event-stream' : 'application/json',
      ...(body && { 'content-type': 'application/json', 'content-length': body.length }),
      ...wires[provider.wireApi].headers(provider),
      ...provider.headers,
      ...call.headers,
    },
  });
  try {
    return await awaitResponse(outgoing, call, url);
  } catch (error) {
    // The server closed a kept connection just as it was taken up again, which is no failure of the request.
    if (outgoing.reusedSocket && isReset(error)) return request(call, url, proxy);
    throw error;
  }
}

const isReset = (error: unknown) => errnoOf(error) === 'ECONNRESET' || errnoOf(error) === 'EPIPE';

/** Sends the body. An interrupt or a long silence ends the exchange, before the response or during it. */
function awaitResponse(outgoing: ClientRequest, { provider, body, signal }: Call, url: URL): Promise<IncomingMessage> {
  const idleMs = provider.idleTimeoutMs || (isLoopback(url) ? LOCAL_IDLE_TIMEOUT_MS : IDLE_TIMEOUT_MS);
  return new Promise((resolve, reject) => {
    let incoming: IncomingMessage | undefined;

    // A request that still waits for a proxy's tunnel reports nothing when it is destroyed, so it is rejected here.
    function fail(error: Error) {
      release();
      reject(error);
      (incoming ?? outgoing).destroy(error);
    }
    function release() {
      clearTimeout(connecting);
      signal?.removeEventListener('abort', interrupt);
    }
    const interrupt = () => fail(ABORTED);
    const giveUp = (what: string) =>
      fail(new Failure({ kind: 'connection', message: `${shown(url)} ${what}` }, { maxRetries: 2 }));
    const unreachable = `took no connection in ${CONNECT_TIMEOUT_MS / 1000} s. Check the network, any proxy, and base_url.`;
    const connecting = setTimeout(giveUp, CONNECT_TIMEOUT_MS, unreachable);
    const connected = () => clearTimeout(connecting);

    signal?.addEventListener('abort', interrupt);
    outgoing
      .on('socket', (socket) => (socket.connecting ? socket.once('connect', connected) : connected()))
      .on('response', (response) => {
        incoming = response.setEncoding('utf8');
        resolve(incoming);
      })
      .on('error', (error) => (incoming ? release() : fail(error)))
      .on('close', release)
      .setTimeout(Math.min(idleMs, LONGEST_TIMER_MS), () =>
        giveUp(`sent nothing for ${idleMs / 1000} s. If the model is only slow, raise stream_idle_timeout_ms.`),
      )
      .end(body);
  });
}
