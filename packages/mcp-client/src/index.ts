export { McpServers, signInToMcpServer } from './servers.js';
