import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { chatFrames } from './chat.js';
import { messagesFrames } from './messages.js';
import { ollamaFrames } from './ollama.js';
import { responsesFrames } from './responses.js';
import type { Answer, Frames, RecordedRequest, Script, Step } from './step.js';

export interface ScriptedModel {
  baseUrl: string;
  /** The requests for an answer, oldest first. A long benchmark should empty it now and then. */
  requests: RecordedRequest[];
  /** What else it serves. A test may add to them. */
  pages: NonNullable<Options['pages']>;
  /** Adds steps to the script. */
  play(...steps: Script[]): void;
  /** Cuts every connection, as a network would. */
  drop(): void;
  close(): Promise<void>;
}

interface Options {
  /** The answer once the script has run out. By default HTTP 400, which is not retried. */
  fallback?: Script;
  /** Bodies for other requests, by path. A function gets what was posted. By default `/v1/models` lists one model, `scripted`. */
  pages?: Record<string, object | ((posted: Record<string, unknown>) => object)>;
}

const WIRES: Record<string, (answer: Answer, request: RecordedRequest) => Frames> = {
  '/v1/responses': responsesFrames,
  '/v1/chat/completions': chatFrames,
  '/v1/messages': messagesFrames,
  '/api/chat': ollamaFrames,
};

const refusal = (status: number, message: string): Step => ({ status, body: { error: { message } } });

/** A model server on loopback that answers each request, on any wire, with the script's next step. */
export async function startScriptedModel(steps: Script[] = [], options: Options = {}): Promise<ScriptedModel> {
  const { fallback = refusal(400, 'The script has no more steps.') } = options;
  const pages: NonNullable<Options['pages']> = options.pages ?? { '/v1/models': { data: [{ id: 'scripted' }] } };
  const script = [...steps];
  const requests: RecordedRequest[] = [];
  const connections = new WeakMap<Socket, number>();
  let connectionCount = 0;
  let callCount = 0;

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(incoming.url ?? '/', 'http://scripted');
    const frames = WIRES[pathname];
    if (!frames) {
      const page = pages[pathname];
      const body = typeof page === 'function' ? page(JSON.parse(await text(incoming))) : page;
      return sendStatus(response, body ? { status: 200, body } : refusal(404, `Nothing is at ${pathname}.`));
    }
    const request = await record(incoming, response, connections.get(incoming.socket) ?? 0);
    requests.push(request);
    const next = script.shift() ?? fallback;
    const chosen = typeof next === 'function' ? await next(request) : next;
    const step = typeof chosen === 'string' ? { text: chosen } : chosen;
    if (step.status) return sendStatus(response, step);
    await sendStream(response, step, frames(withDefaults(step, request), request));
  }

  function withDefaults(step: Step, request: RecordedRequest): Answer {
    return {
      ...step,
      deltas: [step.text ?? []].flat(),
      calls: (step.calls ?? []).map(({ name, args, id = `call_${++callCount}` }) => {
        return { name, args, id, json: typeof args === 'string' ? args : JSON.stringify(args) };
      }),
      usage: { input: request.raw.length >> 2, output: 5, cached: 0, reasoning: 0, ...step.usage },
    };
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendStatus(response, refusal(400, `The script threw ${String(error)}`));
    });
  });
  server.on('connection', (socket) => connections.set(socket, ++connectionCount));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    // A server on a TCP port always has an address of this shape.
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    pages,
    play: (...more) => void script.push(...more),
    drop: () => server.closeAllConnections(),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function record(
  incoming: IncomingMessage,
  response: ServerResponse,
  connection: number,
): Promise<RecordedRequest> {
  const closed = new Promise<void>((resolve) => response.once('close', resolve));
  const raw = await text(incoming);
  let body: Record<string, unknown>;
  return {
    path: incoming.url ?? '',
    headers: incoming.headers,
    raw,
    get body() {
      return (body ??= JSON.parse(raw));
    },
    connection,
    closed,
  };
}

function sendStatus(response: ServerResponse, { status = 200, headers, body }: Step): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body ?? { error: { message: 'A scripted failure.' } }));
}

async function sendStream(response: ServerResponse, { stall, disconnect }: Step, frames: Frames): Promise<void> {
  const type = response.req.url === '/api/chat' ? 'application/x-ndjson' : 'text/event-stream';
  response.writeHead(200, { 'content-type': type });
  response.write(frames.opening.join(''));
  if (stall === true) return;
  if (stall) await stall;
  if (disconnect) response.write(`${frames.middle.join('')}: cut\n`, () => response.destroy());
  else response.end([...frames.middle, ...frames.closing].join(''));
}
