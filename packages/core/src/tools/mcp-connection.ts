import { resolve } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment, StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { McpServerConfig } from '../config/schema.js';
import { storeImage } from '../session/input.js';
import { sha256 } from '../store/home.js';
import type { TurnContext } from '../turn/turn-context.js';
import { VERSION } from '../version.js';
import { serverTool } from './server-tool.js';
import type { Tool, ToolResult } from './tool.js';

const STARTUP_SECONDS = 10;
const CALL_SECONDS = 60;
const MAX_NAME_LENGTH = 64;

function transportFor(config: McpServerConfig, cwd: string): StdioClientTransport | StreamableHTTPClientTransport {
  if (config.url) {
    const variable = config.bearer_token_env_var;
    if (variable && !process.env[variable]) throw new Error(`the environment variable ${variable} is not set`);
    const headers = { ...config.http_headers, ...(variable && { authorization: `Bearer ${process.env[variable]}` }) };
    return new StreamableHTTPClientTransport(new URL(config.url), { requestInit: { headers } });
  }
  const passedOn = Object.fromEntries((config.env_vars ?? []).map((name) => [name, process.env[name] ?? '']));
  return new StdioClientTransport({
    command: config.command ?? '',
    args: config.args,
    env: { ...getDefaultEnvironment(), ...passedOn, ...config.env },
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
  #client: Promise<Client> | undefined;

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
      .map(({ name, description = '', inputSchema }) =>
        serverTool(
          this.name,
          name,
          { name: nameForModel(this.name, name), description, parameters: inputSchema },
          (turn, args) => this.#call(turn, name, args),
        ),
      );
  }

  async close(): Promise<void> {
    await (await this.#client?.catch(() => undefined))?.close();
  }

  #connect(): Promise<Client> {
    return (this.#client ??= (async () => {
      const client = new Client({ name: 'epiphany', version: VERSION });
      try {
        await client.connect(transportFor(this.config, this.cwd), this.#startup);
      } catch (error) {
        await client.close();
        this.#client = undefined;
        throw error;
      }
      client.onclose = () => (this.#client = undefined);
      return client;
    })());
  }

  async #call(turn: TurnContext, name: string, args: unknown): Promise<ToolResult> {
    const options = { timeout: (this.config.tool_timeout_sec ?? CALL_SECONDS) * 1000, signal: turn.signal };
    const client = await this.#connect();
    const result = await client.callTool({ name, arguments: Object.fromEntries(Object.entries(args ?? {})) }, options);
    turn.session.workspace.wrote();
    const images = result.content.flatMap((part) =>
      part.type === 'image' ? [storeImage(turn.session.blobs, Buffer.from(part.data, 'base64'), 'The result')] : [],
    );
    const texts = result.content.flatMap((part) =>
      part.type === 'image' ? [] : [part.type === 'text' ? part.text : JSON.stringify(part)],
    );
    const output = texts.join('\n') || (result.structuredContent ? JSON.stringify(result.structuredContent) : 'Done.');
    if (result.isError) throw new Error(output);
    return images.length > 0 ? { output, images } : { output };
  }
}
