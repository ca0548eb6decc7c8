import { mcpInstructionsFragment } from '@epiphany/context/internal';
import { EpiphanyError } from '@epiphany/protocol';
import { messageOf } from '@epiphany/protocol/internal';
import type { Config } from '../config/schema.js';
import type { Home } from '../store/home.js';
import type { TurnContext } from '../turn/turn-context.js';
import type { McpConnection } from './mcp-connection.js';
import { unlessAborted } from './server-tool.js';
import type { Tool } from './tool.js';

/** The config's MCP servers, each started once for all the threads of a workspace. */
export class McpServers {
  readonly #connections = new Map<string, McpConnection>();

  /** A server that does not start costs a warning. What the others say of their tools goes into the turn's context. */
  async toolsFor(turn: TurnContext): Promise<Tool[]> {
    const { session, signal } = turn;
    const servers = Object.entries(session.config.mcp_servers ?? {}).filter(([, config]) => config.enabled !== false);
    if (servers.length === 0) return [];
    const { McpConnection } = await import('./mcp-connection.js');
    const { root, home } = session.workspace;
    const asked = servers.map(async ([name, config]) => {
      const key = JSON.stringify([name, config, root]);
      const connection = this.#connections.get(key) ?? new McpConnection(name, config, root, home);
      this.#connections.set(key, connection);
      try {
        return [{ name, ...(await connection.offer(turn.id)) }];
      } catch (error) {
        const reason = session.masks.mask(messageOf(error));
        session.warnOnce(`The MCP server "${name}" did not start, so its tools are missing: ${reason}`);
        return [];
      }
    });
    const offers = (await unlessAborted(signal, Promise.all(asked))).flat();
    const told = offers.flatMap(({ name, instructions }) =>
      instructions?.trim() ? { name, instructions: session.masks.mask(instructions) } : [],
    );
    turn.toolInstructions = told.length > 0 ? [mcpInstructionsFragment(told)] : [];
    return offers.flatMap(({ tools }) => tools);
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
  const { McpConnection } = await import('./mcp-connection.js');
  try {
    await new McpConnection(name, server, '.', home).signIn(visit);
  } catch (cause) {
    throw new EpiphanyError('notApproved', `Could not sign in to "${name}". ${messageOf(cause)}`, { cause });
  }
}
