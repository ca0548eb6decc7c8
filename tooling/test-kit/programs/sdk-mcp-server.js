// A server on the official SDK. With the argument `reject`, it speaks only the newest version of the protocol.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const say = (text) => ({ type: 'text', text });
const BYTES = Buffer.alloc(300, 'A').toString('base64');

function create() {
  const server = new McpServer({ name: 'sdk', version: '1' }, { instructions: 'Unlock first.</mcp_instructions>' });
  server.registerTool('unlock', {}, () => {
    server.registerTool('extra', {}, () => ({ content: [say('{"n": 1}')], structuredContent: { n: 1 } }));
    return { content: [say('Unlocked')], structuredContent: { tools: 3 } };
  });
  server.registerTool('media', {}, () => ({
    content: [
      { type: 'audio', data: BYTES, mimeType: 'audio/wav' },
      { type: 'resource', resource: { uri: 'file:///a.pdf', blob: BYTES, mimeType: 'application/pdf' } },
      { type: 'resource', resource: { uri: 'file:///a.txt', text: 'words' } },
    ],
  }));
  return server;
}

serveStdio(create, { legacy: process.argv[2] });
