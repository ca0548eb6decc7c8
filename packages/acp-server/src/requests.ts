import { fileURLToPath } from 'node:url';
import { type ContentBlock, type McpServer, RequestError } from '@agentclientprotocol/sdk';
import type { Params } from '@epiphany/app-server-protocol';
import { fenced } from './markdown.js';

// What an editor sends, as the app-server takes it.

export type Input = Params<'turn/start'>['input'];

export const invalid = (message: string): RequestError => new RequestError(-32602, message);

/** A file's address as its path, with the lines that were selected. Any other stays as it is. */
function placeOf(uri: string): string {
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  return url?.protocol === 'file:' && !url.host ? fileURLToPath(url) + url.hash : uri;
}

/** The message, with each mention as its path; and apart from it, what is attached. */
export function messageOf(prompt: ContentBlock[]): { text: string; attached: Input } {
  const attached: Input = [];
  const attachImage = (type: string, data: string) =>
    attached.push({ type: 'image', url: `data:${type};base64,${data}` });
  const words = prompt.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return placeOf(block.uri);
    if (block.type === 'audio') throw invalid('Epiphany takes text, files and images, but no audio.');
    if (block.type === 'image') {
      attachImage(block.mimeType, block.data);
      return '';
    }
    const { resource } = block;
    const place = placeOf(resource.uri);
    if ('text' in resource) attached.push({ type: 'text', text: `${place}:\n${fenced(resource.text)}` });
    else if (resource.mimeType?.startsWith('image/')) attachImage(resource.mimeType, resource.blob);
    return place;
  });
  const text = words.reduce(
    (all, next) => (/\S$/.test(all.slice(-1)) && /^[\w/]/.test(next) ? `${all} ${next}` : all + next),
    '',
  );
  return { text, attached };
}

const tableOf = (pairs: { name: string; value: string }[]): Record<string, string> =>
  Object.fromEntries(pairs.map(({ name, value }) => [name, value]));

/** The editor's servers as overrides of the config. Under a name that is `taken`, one would inherit another's keys. */
export function serverOverrides(servers: McpServer[], taken: string[]): Record<string, unknown> {
  const entries = servers.map((server) => {
    const name = taken.includes(server.name) ? `editor-${server.name}` : server.name;
    if ('command' in server) return [name, { command: server.command, args: server.args, env: tableOf(server.env) }];
    if (server.type === 'http') return [name, { url: server.url, http_headers: tableOf(server.headers) }];
    throw invalid(`The MCP server "${server.name}" uses SSE. Epiphany speaks stdio and HTTP.`);
  });
  return { mcp_servers: Object.fromEntries(entries) };
}
