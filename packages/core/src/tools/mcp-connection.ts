import { resolve } from 'node:path';
import { messageOf, type StoredImage } from '@epiphany/protocol/internal';
import { ProcessTree } from '@epiphany/sandbox/internal';
import { Client, ProtocolError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment, StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { fromEnvironment } from '../config/providers.js';
import type { McpServerConfig } from '../config/schema.js';
import { refuseSentMasks } from '../secrets/refusals.js';
import { storeImage } from '../store/attachments.js';
import { sha256 } from '../store/home.js';
import type { TurnContext } from '../turn/turn-context.js';
import { VERSION } from '../version.js';
import { askingFor } from './mcp-approval.js';
import { serverTool, unlessAborted } from './server-tool.js';
import type { Tool, ToolResult } from './tool.js';

const STARTUP_SECONDS = 10;
const CALL_SECONDS = 60;
const MAX_NAME_LENGTH = 64;

function transportFor(
  config: McpServerConfig,
  cwd: string,
  tree: ProcessTree | undefined,
): StdioClientTransport | StreamableHTTPClientTransport {
  if (config.url) {
    const variable = config.bearer_token_env_var;
    if (variable && !process.env[variable]) throw new Error(`the environment variable ${variable} is not set`);
    const headers = {
      ...config.http_headers,
      ...fromEnvironment(Object.entries(config.env_http_headers ?? {})),
      ...(variable && { authorization: `Bearer ${process.env[variable]}` }),
    };
    return new StreamableHTTPClientTransport(new URL(config.url), { requestInit: { headers } });
  }
  const passedOn = fromEnvironment((config.env_vars ?? []).map((name) => [name, name]));
  return new StdioClientTransport({
    command: config.command ?? '',
    args: config.args,
    env: { ...getDefaultEnvironment(), ...passedOn, ...config.env, ...tree?.env },
    cwd: resolve(cwd, config.cwd ?? '.'),
    stderr: 'ignore',
  });
}

/** Providers allow few characters and 64 of them. A name that had to change gets a digest, so that two stay apart. */
function nameForModel(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`;
  const safe = name.replace(/[^\w-]/g, '_');
  return safe === name && name.length <= MAX_NAME_LENGTH
    ? name
    : `${safe.slice(0, MAX_NAME_LENGTH - 9)}_${sha256(name).slice(0, 8)}`;
}

/** One MCP server. If it dies, the next call starts it again. */
export class McpConnection {
  /** The tree holds all that a local server starts, and ends with this process however that dies. */
  #link: { client: Client; tree: ProcessTree | undefined; ready: Promise<void> } | undefined;

  constructor(
    private readonly name: string,
    private readonly config: McpServerConfig,
    private readonly cwd: string,
  ) {}

  get #startup(): { timeout: number } {
    return { timeout: (this.config.startup_timeout_sec ?? STARTUP_SECONDS) * 1000 };
  }

  async tools(): Promise<Tool[]> {
    const { enabled_tools: enabled, disabled_tools: disabled } = this.config;
    const { tools } = await (await this.#connect()).listTools(undefined, this.#startup);
    return tools
      .filter(({ name }) => (enabled?.includes(name) ?? true) && !disabled?.includes(name))
      .map(({ name, description = '', inputSchema, annotations }) =>
        serverTool(
          this.name,
          name,
          { name: nameForModel(this.name, name), description, parameters: inputSchema },
          async (turn, args, itemId) => {
            const { session, signal } = turn;
            refuseSentMasks(session.masks, JSON.stringify(args) ?? '');
            const asking = askingFor(this.config, name, annotations);
            await session.approvals.forTool({ server: this.name, tool: name, args, asking, itemId, signal });
            return this.#call(turn, name, args);
          },
        ),
      );
  }

  async close(): Promise<void> {
    const link = this.#link;
    this.#link = undefined;
    await link?.client.close();
    await link?.tree?.kill();
  }

  async #connect(): Promise<Client> {
    if (!this.#link) {
      const client = new Client({ name: 'epiphany', version: VERSION });
      const tree = this.config.url ? undefined : new ProcessTree();
      this.#link = { client, tree, ready: client.connect(transportFor(this.config, this.cwd, tree), this.#startup) };
      client.onclose = () => this.#drop(client);
      this.#link.ready.catch(() => this.#drop(client));
    }
    const { client, ready } = this.#link;
    await ready;
    return client;
  }

  /** A broken link gets no time to end by itself. */
  #drop(client: Client): void {
    if (this.#link?.client === client) void Promise.allSettled([this.#link.tree?.kill(), this.close()]);
  }

  async #call({ session, signal }: TurnContext, name: string, args: unknown): Promise<ToolResult> {
    const options = { timeout: (this.config.tool_timeout_sec ?? CALL_SECONDS) * 1000, signal };
    const client = await unlessAborted(signal, this.#connect());
    const result = await client
      .callTool({ name, arguments: Object.fromEntries(Object.entries(args ?? {})) }, options)
      .catch((error: unknown) => {
        // Nothing tells us that a remote server has restarted and forgotten us, except that calls fail.
        if (this.config.url && !(error instanceof ProtocolError) && !signal.aborted) this.#drop(client);
        throw error;
      })
      .finally(() => session.workspace.wrote());
    const images: StoredImage[] = [];
    const texts = result.content.flatMap((part) => {
      if (part.type !== 'image') return [part.type === 'text' ? part.text : JSON.stringify(part)];
      try {
        images.push(storeImage(session.blobs, Buffer.from(part.data, 'base64'), 'An image in the result'));
        return [];
      } catch (error) {
        return [messageOf(error)];
      }
    });
    const output = texts.join('\n') || (result.structuredContent ? JSON.stringify(result.structuredContent) : 'Done.');
    if (result.isError) throw new Error(output);
    return images.length > 0 ? { output, images } : { output };
  }
}
