import { type Script, startScriptedModel } from '@epiphany/test-kit/model';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { streamResponse } from '../src/index.js';

export const WIRES = ['responses', 'chat', 'messages'];

const message = (role) => (text) => ({ type: 'message', role, content: [{ type: 'text', text }] });
export const [developer, user, assistant] = ['developer', 'user', 'assistant'].map(message);
export const call = (callId, input = '{}', name = 'run') => ({ type: 'tool_call', callId, name, input });
export const output = (callId, text = 'done') => ({ type: 'tool_output', callId, output: text });

export const IMAGE = 'data:image/png;base64,AAAA';
export const picture = () => ({ type: 'message', role: 'user', content: [{ type: 'image', url: IMAGE }] });
export const refusal = (status, error, headers?) => ({ status, body: { error }, headers });

/** The list that holds the history in a request's body. */
export const historyOf = ({ body }) => body.input ?? body.messages;

/** Asks `provider`, with defaults for the rest of the request, and adds the events to the result. */
export async function ask(provider, request = {}, options = {}) {
  const events = [];
  const result = await streamResponse(
    provider,
    { model: 'small', instructions: 'Be brief.', items: [user('Hello')], tools: [], cacheKey: 'thread', ...request },
    { ...options, onEvent: (event) => (events.push(event), options.onEvent?.(event)) },
  );
  return { ...result, events };
}

export async function scripted(wireApi, steps = [], settings = {}, fallback: Script = 'ok') {
  const model = await startScriptedModel(steps, { fallback });
  onTestFinished(() => model.close());
  const provider = { id: 'test', wireApi, baseUrl: model.baseUrl, ...settings };
  return { ...model, provider, ask: (request?, options?) => ask(provider, request, options) };
}

/** A server on loopback for what a script cannot say. */
export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

/** A step that streams exactly these events. */
export const events = (...list) => ({
  status: 200,
  headers: { 'content-type': 'text/event-stream' },
  body: list.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join(''),
});
