import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import { webSocketTransport } from '@epiphany/app-server-protocol';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { MAX_MESSAGE_BYTES } from '../rpc.js';
import type { AppServer } from '../server.js';
import { assetServer, sendText } from './assets.js';
import { isLoopback, objectionTo } from './guard.js';

export interface ListenOptions {
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Needed off loopback, and with `assets`. Clients send it as `Authorization: Bearer` or as `?token=`. */
  token?: string;
  /** The folder of a page to serve. Clients are then confined to the server's `cwd`. */
  assets?: string;
}

export interface Listener {
  /** With `assets`, the page's address, token included; else the WebSocket's. */
  url: string;
  port: number;
  close(): Promise<void>;
}

/** Serves clients over WebSocket, a message to a frame. */
export async function listen(server: AppServer, options: ListenOptions): Promise<Listener> {
  const { token, assets } = options;
  const host = options.host.replace(/^\[(.*)\]$/, '$1');
  if (!token && (assets || !isLoopback(host))) {
    throw new EpiphanyError(
      'invalidParams',
      `Listening on ${host} needs a token, since whoever connects can run commands. \`epiphany app-server\` takes it from EPIPHANY_TOKEN.`,
    );
  }
  const { WebSocketServer } = await import('ws');
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const serveAsset = assets && token ? assetServer(assets, token) : undefined;

  const http = createServer((request, response) => {
    const objection = objectionTo(request, { host, token });
    if (objection) sendText(response, objection.status, objection.reason);
    else if (serveAsset) serveAsset(request, response);
    else sendText(response, 426, 'Connect with a WebSocket.');
  });
  http.on('upgrade', (request, socket, head) => {
    const objection = objectionTo(request, { host, token });
    if (objection) {
      // The HTTP server has let go of this socket, and would wait for ever for a client that keeps it open.
      socket.on('error', () => socket.destroy()).on('finish', () => socket.destroy());
      socket.end(
        `HTTP/1.1 ${objection.status} ${STATUS_CODES[objection.status]}\r\nconnection: close\r\n\r\n${objection.reason}\n`,
      );
    } else {
      sockets.handleUpgrade(request, socket, head, (webSocket) =>
        server.accept(webSocketTransport(webSocket), { confined: assets !== undefined }),
      );
    }
  });
  await once(http.listen(options.port, host), 'listening').catch((error: unknown) => {
    throw new EpiphanyError(
      'invalidParams',
      `Cannot listen on ${host}:${options.port} (${messageOf(error)}). Choose another port, or 0 for a free one.`,
    );
  });

  // A connection that cannot be accepted, as when descriptors run out, is no reason to end the others.
  http.on('error', () => {});

  const address = http.address();
  const port = typeof address === 'object' && address ? address.port : options.port;
  const place = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  return {
    url: serveAsset ? `http://${place}/?token=${token}` : `ws://${place}`,
    port,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      const closed = once(http.close(), 'close');
      http.closeAllConnections();
      await closed;
    },
  };
}
