export { AppServer, type AppServerOptions } from './server.js';
export { serveStdio } from './transports/stdio.js';
export { type Listener, type ListenOptions, listen } from './transports/websocket.js';
