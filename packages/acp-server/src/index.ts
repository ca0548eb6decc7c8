export { type AcpOptions, serveAcp } from './serve.js';
