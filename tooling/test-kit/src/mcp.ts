import { fileURLToPath } from 'node:url';

const programPath = (name: string): string => fileURLToPath(new URL(`../programs/${name}.js`, import.meta.url));

/** Real MCP servers on stdio: a small one that can misbehave, and one on the official SDK. */
export const MCP_SERVER = programPath('mcp-server');
export const SDK_MCP_SERVER = programPath('sdk-mcp-server');

/** The TOML of an MCP server that is Node with these arguments. */
export const localServer = (name: string, args: string[], more = ''): string =>
  `[mcp_servers.${name}]\ncommand = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify(args)}\n${more}\n`;
