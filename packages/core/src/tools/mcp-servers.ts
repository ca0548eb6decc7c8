import { messageOf } from '@epiphany/protocol/internal';
import type { TurnContext } from '../turn/turn-context.js';
import type { McpConnection } from './mcp-connection.js';
import { unlessAborted } from './server-tool.js';
import type { Tool } from './tool.js';

/** The config's MCP servers, each started once for all the threads of a workspace. */
export class McpServers {
  readonly #started = new Map<string, Promise<Tool[]>>();
  readonly #connections: McpConnection[] = [];

  /** A server that does not start costs a warning, and is not tried again until its config changes. */
  async toolsFor({ session, signal }: TurnContext): Promise<Tool[]> {
    const servers = Object.entries(session.config.mcp_servers ?? {}).filter(([, config]) => config.enabled !== false);
    if (servers.length === 0) return [];
    const { McpConnection } = await import('./mcp-connection.js');
    const { root } = session.workspace;
    const lists = servers.map(([name, config]) => {
      const key = JSON.stringify([name, config, root]);
      let tools = this.#started.get(key);
      if (!tools) {
        const connection = new McpConnection(name, config, root);
        this.#connections.push(connection);
        tools = connection.tools();
        this.#started.set(key, tools);
      }
      return tools.catch((error: unknown) => {
        session.warnOnce(`The MCP server "${name}" did not start, so its tools are missing: ${messageOf(error)}`);
        return [];
      });
    });
    return (await unlessAborted(signal, Promise.all(lists))).flat();
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#connections.map((connection) => connection.close()));
  }
}
