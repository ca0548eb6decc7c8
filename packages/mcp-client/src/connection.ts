import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { serverTool, shellWord, type Tool, type ToolResult } from '@epiphany/protocol';
import { Blobs, type Home } from '@epiphany/rollout';
import { ProcessTree } from '@epiphany/sandbox';
import { fromEnvironment, type McpServerConfig, VERSION } from '@epiphany/settings';
import {
  Client,
  type FetchLike,
  OAuthError,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment, StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { askingFor } from './approval.js';
import { McpCredentials } from './credentials.js';
import { toolResultOf } from './result.js';
import { signIn } from './sign-in.js';
import { unlessAborted } from './unless-aborted.js';

const STARTUP_SECONDS = 10;
const CALL_SECONDS = 60;
const MAX_NAME_LENGTH = 64;
/** A local server that has not said by then which versions it speaks is taken for an older one. */
const MAX_PROBE_MS = 5000;

/** The config's headers go to the server's own origin, and not to the host that signs the user in. */
function fetchFor(config: McpServerConfig, url: string): FetchLike {
  const variable = config.bearer_token_env_var;
  if (variable && !process.env[variable]) throw new Error(`the environment variable ${variable} is not set`);
  const own = {
    ...config.http_headers,
    ...fromEnvironment(Object.entries(config.env_http_headers ?? {})),
    ...(variable && { authorization: `Bearer ${process.env[variable]}` }),
  };
  return (target, init) => {
    const headers = new Headers(new URL(target).origin === new URL(url).origin ? own : {});
    for (const [name, value] of new Headers(init?.headers)) headers.set(name, value);
    return fetch(target, { ...init, headers });
  };
}

function localTransport(config: McpServerConfig, cwd: string, tree: ProcessTree | undefined): StdioClientTransport {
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
    : `${safe.slice(0, MAX_NAME_LENGTH - 9)}_${hash('sha256', name).slice(0, 8)}`;
}

/** What a server gives the model. */
export interface Offer {
  tools: Tool[];
  instructions: string | undefined;
}

/** One MCP server. If it dies, the next call starts it again. */
export class McpConnection {
  /** The tree holds all that a local server starts, and ends with this process however that dies. */
  #link: { client: Client; transport: Transport; tree: ProcessTree | undefined; ready: Promise<void> } | undefined;
  #offer: Promise<Offer> | undefined;
  /** The server has said that its tools changed, or has started anew. */
  #outdated = false;
  /** The turn in which the server last refused us for want of a sign-in. */
  #refusedIn: string | undefined;

  constructor(
    private readonly name: string,
    private readonly config: McpServerConfig,
    private readonly cwd: string,
    private readonly home: Home,
  ) {}

  get #startup(): { timeout: number } {
    return { timeout: (this.config.startup_timeout_sec ?? STARTUP_SECONDS) * 1000 };
  }

  /** By the address too, so that a token never goes to another server that is given the same name. */
  get #credentialsFile(): string {
    return this.home.path('sign-ins', `${hash('sha256', `${this.name} ${this.config.url}`).slice(0, 32)}.json`);
  }

  /** A server that did not start is not tried again, except once a turn if the user may have signed in since. */
  offer(turnId: string): Promise<Offer> {
    const previous = this.#offer;
    if (previous && !this.#outdated && (this.#refusedIn ?? turnId) === turnId) return previous;
    this.#outdated = false;
    this.#refusedIn = undefined;
    this.#offer = this.#list().catch((error: unknown) => {
      const explained = this.#explained(error);
      if (explained !== error) this.#refusedIn = turnId;
      return previous ?? Promise.reject(explained);
    });
    return this.#offer;
  }

  signIn(visit: (address: URL) => void): Promise<void> {
    const { url, bearer_token_env_var: variable } = this.config;
    if (!url) throw new Error('It runs on this machine. Give it its keys with env or env_vars.');
    if (variable) throw new Error(`It gets its token from ${variable}. Remove bearer_token_env_var first.`);
    return signIn({ url, fetch: fetchFor(this.config, url), file: this.#credentialsFile }, visit);
  }

  #explained(error: unknown): unknown {
    const refused =
      error instanceof UnauthorizedError ||
      error instanceof OAuthError ||
      (error instanceof SdkHttpError && error.status === 401);
    if (!refused || this.config.bearer_token_env_var) return error;
    return new Error(`It wants a sign-in. Run: epiphany mcp login ${shellWord(this.name)}`, { cause: error });
  }

  async #list(): Promise<Offer> {
    const { enabled_tools: enabled, disabled_tools: disabled } = this.config;
    const client = await this.#connect();
    const listed = await client.listTools(undefined, this.#startup);
    const tools = listed.tools
      .filter(({ name }) => (enabled?.includes(name) ?? true) && !disabled?.includes(name))
      .map(({ name: tool, description = '', inputSchema: parameters, annotations }) => {
        const [server, readOnly] = [this.name, annotations?.readOnlyHint === true];
        const spec = { name: nameForModel(server, tool), description, parameters };
        return serverTool({ server, tool, spec, onlyReads: readOnly }, (args, { signal }) => ({
          effect: { type: 'remote', server, tool, args, readOnly, asking: askingFor(this.config, tool, annotations) },
          run: () => this.#call(tool, args, signal),
        }));
      });
    return { tools, instructions: tools.length > 0 ? client.getInstructions() : undefined };
  }

  async close(): Promise<void> {
    const link = this.#link;
    this.#link = undefined;
    await link?.client.close();
    // While versions are negotiated, the client does not hold it yet.
    await link?.transport.close();
    await link?.tree?.kill();
  }

  async #connect(): Promise<Client> {
    if (!this.#link) {
      const { url, bearer_token_env_var: variable } = this.config;
      const timeoutMs = url ? undefined : Math.min(this.#startup.timeout / 2, MAX_PROBE_MS);
      const onChanged = () => void (this.#outdated = true);
      const client = new Client(
        { name: 'epiphany', version: VERSION },
        {
          logger: {},
          versionNegotiation: { mode: 'auto', probe: { timeoutMs } },
          listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
        },
      );
      const tree = url ? undefined : new ProcessTree();
      const transport = url
        ? new StreamableHTTPClientTransport(new URL(url), {
            fetch: fetchFor(this.config, url),
            authProvider: variable ? undefined : McpCredentials.stored(this.#credentialsFile),
          })
        : localTransport(this.config, this.cwd, tree);
      this.#link = { client, transport, tree, ready: client.connect(transport, this.#startup) };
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

  async #call(name: string, args: unknown, signal: AbortSignal): Promise<ToolResult> {
    const options = { timeout: (this.config.tool_timeout_sec ?? CALL_SECONDS) * 1000, signal };
    this.#outdated ||= !this.#link;
    const client = await unlessAborted(signal, this.#connect()).catch((error: unknown) => {
      throw this.#explained(error);
    });
    const result = await client
      .callTool({ name, arguments: Object.fromEntries(Object.entries(args ?? {})) }, options)
      .catch((error: unknown) => {
        // Nothing tells us that a remote server has restarted and forgotten us, except that calls fail.
        if (this.config.url && !(error instanceof ProtocolError) && !signal.aborted) this.#drop(client);
        throw this.#explained(error);
      });
    const read = toolResultOf(result, new Blobs(this.home));
    if (result.isError) throw new Error(read.output);
    return read;
  }
}
