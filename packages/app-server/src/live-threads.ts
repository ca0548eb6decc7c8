import type { Agents } from '@epiphany/agents';
import type { Harness, Session } from '@epiphany/core';
import { EpiphanyError } from '@epiphany/protocol';
import type { Connection } from './connection.js';
import { LiveThread } from './live-thread.js';
import { ThreadQueues } from './thread-queues.js';

const LOOK_MS = 250;

/** The threads that a server has loaded. One that nobody listens to is unloaded once nothing of it runs, which frees its lock. */
export class LiveThreads {
  readonly queues = new ThreadQueues();
  readonly #threads = new Map<string, LiveThread>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly agents: Agents,
    private readonly connections: ReadonlySet<Connection>,
  ) {}

  private get harness(): Harness {
    return this.agents.harness;
  }

  get ids(): string[] {
    return [...this.#threads.keys()];
  }

  find(threadId: string): LiveThread | undefined {
    const live = this.#threads.get(threadId);
    // A specialist's thread is unloaded when its task ends, whoever listens.
    if (!live?.session.view.meta.agent || this.harness.sessions.get(threadId) === live.session) return live;
    this.#forget(threadId);
    return undefined;
  }

  session(threadId: string): Session {
    return this.require(threadId).session;
  }

  require(threadId: string): LiveThread {
    const live = this.find(threadId);
    if (live) return live;
    this.harness.store.get(threadId);
    throw new EpiphanyError('threadNotLoaded', `Thread ${threadId} is not loaded. Call thread/resume first.`);
  }

  subscribe(client: Connection, session: Session): Session {
    const live = this.find(session.id) ?? new LiveThread(session, this.connections);
    this.#threads.set(session.id, live);
    live.add(client);
    this.#timer ??= setInterval(() => this.#look(), LOOK_MS).unref();
    return session;
  }

  async unsubscribe(client: Connection, threadId: string): Promise<'notLoaded' | 'notSubscribed' | 'unsubscribed'> {
    const live = this.find(threadId);
    if (!live) return 'notLoaded';
    if (!live.clients.delete(client)) return 'notSubscribed';
    await this.#unloadIfUnused(live);
    return 'unsubscribed';
  }

  disconnect(client: Connection): void {
    for (const live of this.#threads.values()) if (live.clients.delete(client)) this.#unloadSoon(live);
  }

  /** Drops a thread if the harness has unloaded it. */
  forgetUnloaded(threadId: string): void {
    if (!this.harness.sessions.has(threadId)) this.#forget(threadId);
  }

  #forget(threadId: string): void {
    for (const client of this.#threads.get(threadId)?.clients ?? []) client.notify('thread/closed', { threadId });
    this.#threads.delete(threadId);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#threads.clear();
    await this.queues.drained();
  }

  #look(): void {
    for (const live of this.ids.flatMap((id) => this.find(id) ?? []))
      void live.look().then(() => this.#unloadSoon(live));
  }

  #unloadSoon(live: LiveThread): void {
    // If this fails there is no client left to tell, and it is no reason to end the other threads.
    if (live.clients.size === 0)
      void this.queues.add(live.session.id, () => this.#unloadIfUnused(live).catch(() => {}));
  }

  async #unloadIfUnused(live: LiveThread): Promise<void> {
    const { session, clients } = live;
    if (clients.size > 0 || live.busy || this.find(session.id) !== live) return;
    this.#threads.delete(session.id);
    if (!this.agents.running.includes(session.id)) await this.harness.unload(session);
  }
}
