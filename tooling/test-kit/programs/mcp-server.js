// A small MCP server that can also misbehave. Run as a program, it serves stdio.
import { createInterface } from 'node:readline';

const say = (text) => ({ content: [{ type: 'text', text }] });

const tools = {
  echo: ({ words }) => say(words),
  'env.read': () => say(JSON.stringify(process.env)),
  draw: () => ({
    content: [...say('A chart').content, { type: 'image', data: btoa('<svg/>'), mimeType: 'image/svg+xml' }],
  }),
  fail: () => ({ ...say('It broke'), isError: true }),
  hang: () => new Promise(() => {}),
  die: () => process.exit(1),
};

const hints = { draw: { readOnlyHint: true } };

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'test', version: '1' },
  }),
  'tools/list': () => ({
    tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' }, annotations: hints[name] })),
  }),
  'tools/call': (call) => tools[call.name](call.arguments),
};

export async function answer({ id, method, params }) {
  if (id === undefined) return undefined;
  const outcome = methods[method]
    ? { result: await methods[method](params) }
    : { error: { code: -32601, message: method } };
  return JSON.stringify({ jsonrpc: '2.0', id, ...outcome });
}

if (process.argv[1] === import.meta.filename) {
  for await (const line of createInterface({ input: process.stdin }))
    void answer(JSON.parse(line)).then((reply) => reply && console.log(reply));
}
