/** One end of a connection that carries JSON-RPC messages, in order. */
export interface Transport {
  /** Does nothing once the connection has closed. */
  send(message: object): void;
  /** Bytes that were sent but not yet written, where the transport can fall behind. */
  backlog?(): number;
  onMessage?: (message: unknown) => void;
  /** Called once, whichever end closed. */
  onClose?: () => void;
  close(): void;
}

/** Two connected ends in one process. Messages are not copied, so neither end may change one. */
export function memoryTransports(): [Transport, Transport] {
  let open = true;
  const end = (other: () => Transport): Transport => ({
    send(message) {
      if (open) queueMicrotask(() => other().onMessage?.(message));
    },
    close() {
      if (!open) return;
      open = false;
      for (const closed of [first, second]) queueMicrotask(() => closed.onClose?.());
    },
  });
  const first: Transport = end(() => second);
  const second: Transport = end(() => first);
  return [first, second];
}

/** What a browser's WebSocket and one of the `ws` package have in common. */
export interface WebSocketLike {
  readonly readyState: number;
  readonly bufferedAmount: number;
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
}

const CONNECTING = 0;
const OPEN = 1;

/** One message to a frame. What is sent before the socket opens waits for it. */
export function webSocketTransport(socket: WebSocketLike): Transport {
  const waiting: string[] = [];
  const transport: Transport = {
    send(message) {
      if (socket.readyState === OPEN) socket.send(JSON.stringify(message));
      else if (socket.readyState === CONNECTING) waiting.push(JSON.stringify(message));
    },
    backlog: () => socket.bufferedAmount,
    close: () => socket.close(),
  };
  socket.addEventListener('open', () => {
    for (const text of waiting.splice(0)) socket.send(text);
  });
  socket.addEventListener('message', ({ data }) => {
    let message: unknown;
    try {
      message = JSON.parse(String(data));
    } catch {
      return; // It has no id to answer, and is no reason to end the connection.
    }
    transport.onMessage?.(message);
  });
  // `close` follows every error; but `ws` throws one that nobody listens for.
  socket.addEventListener('error', () => {});
  socket.addEventListener('close', () => transport.onClose?.());
  return transport;
}
