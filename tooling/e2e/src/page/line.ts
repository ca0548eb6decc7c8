import type { Page, WebSocketRoute } from 'playwright-core';

/** A page's connection, which a test can cut, and on which it can lose messages. */
export class Line {
  /** Of the page's next request of this method, the request or its answer is lost, and the connection with it. */
  losing: { method: string; part: 'request' | 'answer' } | undefined;
  #sockets: WebSocketRoute[] = [];

  readonly attach = (page: Page): Promise<unknown> =>
    page.routeWebSocket(/./, (socket) => {
      const server = socket.connectToServer();
      this.#sockets = [socket, server];
      let lostId: unknown;
      socket.onMessage((message) => {
        // The page may speak before it hears of the cut.
        if (!this.#sockets.includes(server)) return;
        const { id, method } = JSON.parse(String(message));
        const part = method === this.losing?.method ? this.losing?.part : undefined;
        if (part) this.losing = undefined;
        if (part === 'request') return void this.cut();
        if (part === 'answer') lostId = id;
        server.send(message);
      });
      let isDead = false;
      server.onMessage((message) => {
        const { id, method } = JSON.parse(String(message));
        isDead ||= method === undefined && id === lostId;
        if (isDead) void this.cut();
        else socket.send(message);
      });
    });

  async cut(): Promise<void> {
    await Promise.all(this.#sockets.splice(0).map((socket) => socket.close()));
  }
}
