export { type McpOptions, type McpService, serveMcp } from './serve.js';
