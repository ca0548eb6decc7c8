export { eventually, makeInbox, refusal, text } from './client.js';
export { commitAll, git, makeFolder, makeRepository, readText, writeFiles, type Files } from './folders.js';
export { requires } from './requires.js';
export { localServer, MCP_SERVER, SDK_MCP_SERVER } from './mcp.js';
export { failure, makeEventLog, plain } from './threads.js';
export { setScene } from './scene.js';
export { twoTurns } from './two-turns.js';
export * as shop from './shop-map.js';
export * as claim from './claim.js';
