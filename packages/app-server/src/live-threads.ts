import type { Harness, Session } from '@epiphany/core/internal';
import { EpiphanyError } from '@epiphany/protocol';
import type { Connection } from './connection.js';
import { LiveThread } from './live-thread.js';

const LOOK_MS = 250;

/** The threads that a server has loaded. One that nobody listens to is unloaded when its turn ends, which frees its lock. */
export class LiveThreads {
  readonly #threads = new Map<string, LiveThread>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly harness: Harness) {}

  get ids(): string[] {
    return [...this.#threads.keys()];
  }

  find(threadId: string): LiveThread | undefined {
    return this.#threads.get(threadId);
  }

  session(threadId: string): Session {
    const live = this.find(threadId);
    if (live) return live.session;
    this.harness.store.get(threadId);
    throw new EpiphanyError('threadNotLoaded', `Thread ${threadId} is not loaded. Call thread/resume first.`);
  }

  subscribe(client: Connection, session: Session): Session {
    const live = this.find(session.id) ?? new LiveThread(session);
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

  async disconnect(client: Connection): Promise<void> {
    await Promise.all(this.ids.map((threadId) => this.unsubscribe(client, threadId)));
  }

  /** Drops a thread if the harness has unloaded it. */
  forgetUnloaded(threadId: string): void {
    if (this.harness.sessions.has(threadId)) return;
    for (const client of this.find(threadId)?.clients ?? []) client.notify('thread/closed', { threadId });
    this.#threads.delete(threadId);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#threads.clear();
  }

  #look(): void {
    for (const live of this.#threads.values()) void live.look().then(() => this.#unloadIfUnused(live));
  }

  async #unloadIfUnused(live: LiveThread): Promise<void> {
    const { session, clients } = live;
    if (clients.size > 0 || session.busy || this.find(session.id) !== live) return;
    this.#threads.delete(session.id);
    await this.harness.unload(session);
  }
}
