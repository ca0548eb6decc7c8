import { mcpInstructionsFragment } from '@epiphany/context';
import { type Callbacks, EpiphanyError, isInside, messageOf } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import type { Config, McpServerConfig } from '@epiphany/settings';
import type { McpConnection, Offer } from './connection.js';
import { unlessAborted } from './unless-aborted.js';

export interface McpTurn {
  id: string;
  signal: AbortSignal;
  cwd: string;
  servers: Config['mcp_servers'];
  mask(text: string): string;
  warn(message: string): void;
}

/** The config's MCP servers, each started once for all the threads of a folder. */
export class McpServers {
  readonly #connections = new Map<string, McpConnection>();

  constructor(private readonly home: Home) {}

  /** Their tools for a turn, and what they say of them. A server that does not start costs a warning. */
  callbacks(turn: McpTurn): Callbacks {
    let offers: (Offer & { name: string })[] = [];
    return {
      tools: async () => {
        offers = await this.#offers(turn);
        return offers.flatMap(({ tools }) => tools);
      },
      context() {
        const told = offers.flatMap(({ name, instructions }) =>
          instructions?.trim() ? { name, instructions: turn.mask(instructions) } : [],
        );
        return { standing: told.length > 0 ? [mcpInstructionsFragment(told)] : [] };
      },
    };
  }

  /** What each server offers, or why it does not. */
  status(
    turn: Omit<McpTurn, 'signal' | 'warn'>,
  ): Promise<{ name: string; enabled: boolean; tools: Offer['tools']; error: string | null }[]> {
    const asked = Object.entries(turn.servers ?? {}).map(async ([name, config]) => {
      const server = { name, enabled: config.enabled !== false, tools: [], error: null };
      try {
        return server.enabled ? { ...server, tools: (await this.#offer(name, config, turn)).tools } : server;
      } catch (error) {
        return { ...server, error: turn.mask(messageOf(error)) };
      }
    });
    return Promise.all(asked);
  }

  async #offer(name: string, config: McpServerConfig, { id, cwd }: Pick<McpTurn, 'id' | 'cwd'>): Promise<Offer> {
    const { McpConnection } = await import('./connection.js');
    const key = JSON.stringify([name, config, cwd]);
    const connection = this.#connections.get(key) ?? new McpConnection(name, config, cwd, this.home);
    this.#connections.set(key, connection);
    return connection.offer(id);
  }

  async #offers(turn: McpTurn): Promise<(Offer & { name: string })[]> {
    const servers = Object.entries(turn.servers ?? {}).filter(([, config]) => config.enabled !== false);
    if (servers.length === 0) return [];
    const asked = servers.map(async ([name, config]) => {
      try {
        return [{ name, ...(await this.#offer(name, config, turn)) }];
      } catch (error) {
        turn.warn(`The MCP server "${name}" did not start, so its tools are missing: ${turn.mask(messageOf(error))}`);
        return [];
      }
    });
    return (await unlessAborted(turn.signal, Promise.all(asked))).flat();
  }

  /** Ends the servers that were started for a folder, or for one inside it. */
  async closeIn(folder: string): Promise<void> {
    const closing = [...this.#connections].filter(([key]) => isInside(folder, String(JSON.parse(key)[2])));
    for (const [key] of closing) this.#connections.delete(key);
    await Promise.allSettled(closing.map(([, connection]) => connection.close()));
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#connections.values()].map((connection) => connection.close()));
  }
}

/** Signs the user in to one of the config's HTTP servers. `visit` gets the address that they must open. */
export async function signInToMcpServer(
  config: Config,
  home: Home,
  name: string,
  visit: (address: URL) => void,
): Promise<void> {
  const server = Object.entries(config.mcp_servers ?? {}).find(([known]) => known === name)?.[1];
  if (!server) {
    throw new EpiphanyError(
      'notFound',
      `There is no MCP server "${name}". Add [mcp_servers.${name}] to ${config.file}.`,
    );
  }
  const { McpConnection } = await import('./connection.js');
  try {
    await new McpConnection(name, server, '.', home).signIn(visit);
  } catch (cause) {
    throw new EpiphanyError('notApproved', `Could not sign in to "${name}". ${messageOf(cause)}`, { cause });
  }
}
