import { resolve } from 'node:path';
import { Agents } from '@epiphany/agents';
import { memoryTransports, type Transport } from '@epiphany/app-server-protocol';
import type { HarnessOptions } from '@epiphany/core';
import { Connection } from './connection.js';
import { Dispatcher } from './dispatch.js';
import { UserHooks } from './extensions/user-hooks.js';
import { webFetch } from './extensions/web-fetch.js';
import { LiveThreads } from './live-threads.js';
import { MapFeeds } from './map-feeds.js';
import { Recent } from './recent.js';
import type { Services } from './services.js';

export interface AppServerOptions extends HarnessOptions {
  /** Where a thread starts if its client does not say. By default, the process's folder. */
  cwd?: string;
}

/** Serves one home's threads to any number of clients, over any transport. */
export class AppServer {
  readonly #services: Services;
  readonly #connections = new Set<Connection>();
  readonly #dispatchers = new Set<Dispatcher>();
  #closing: Promise<void> | undefined;

  constructor({ cwd = '.', ...options }: AppServerOptions = {}) {
    const hooks = new UserHooks(() => agents.harness);
    const extensions = [webFetch, hooks.extension, ...(options.extensions ?? [])];
    const agents: Agents = new Agents({ ...options, cwd, extensions });
    const { harness } = agents;
    this.#services = {
      harness,
      agents,
      hooks,
      live: new LiveThreads(agents, this.#connections),
      maps: new MapFeeds(),
      recent: new Recent(),
      connections: this.#connections,
      cwd: resolve(cwd),
      confined: false,
    };
  }

  /** A client's end of a new connection in this process. */
  connect(): Transport {
    const [ours, theirs] = memoryTransports();
    this.accept(ours);
    return theirs;
  }

  /** Serves a client until its transport closes. A `confined` one may name no folder but the server's. */
  accept(transport: Transport, { confined = false } = {}): void {
    const connection = new Connection(transport);
    const dispatcher = new Dispatcher({ ...this.#services, confined }, connection);
    this.#connections.add(connection);
    this.#dispatchers.add(dispatcher);
    transport.onMessage = (message) => {
      if (!this.#closing) dispatcher.receive(message);
    };
    transport.onClose = () => {
      connection.closed = true;
      this.#connections.delete(connection);
      for (const release of connection.onClose) release();
      void dispatcher.settled().then(() => {
        this.#services.live.disconnect(connection);
        this.#dispatchers.delete(dispatcher);
      });
    };
  }

  /** Answers what has been asked, interrupts every turn, ends every command and closes every connection. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    await this.#services.hooks.close();
    await Promise.all([...this.#dispatchers].map((dispatcher) => dispatcher.settled()));
    await this.#services.live.close();
    await this.#services.harness.close();
    for (const { transport } of this.#connections) transport.close();
  }
}
