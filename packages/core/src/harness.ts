import { resolve } from 'node:path';
import { McpServers } from '@epiphany/mcp-client';
import { EpiphanyError, type EpiphanyThreadState, type Payload, type RolloutRecord } from '@epiphany/protocol';
import { checkpointPath, headerOf, MemoryRollout, RolloutFile, ThreadLog, withIdleThread } from '@epiphany/rollout';
import { type Choices, checkFolder, choose, expandDottedKeys, type Table } from '@epiphany/settings';
import {
  deleteThread,
  type ForkPoint,
  forkRecords,
  Stores,
  type StoresOptions,
  startingState,
  startRecords,
} from '@epiphany/thread-state';
import { keepLeave } from './session/approvals.js';
import { Session, type Shared } from './session/session.js';
import type { Extension } from './turn/callbacks.js';

export interface HarnessOptions extends StoresOptions {
  /** Features that take part in every turn, with tools, context and rules of their own. */
  extensions?: readonly Extension[];
}

export interface ThreadOptions extends Choices {
  /** Overrides of `config.toml` for this thread, by dotted key. */
  config?: Table | null;
  /** Keeps the thread in memory only. */
  ephemeral?: boolean | null;
}

export interface StartOptions extends ThreadOptions {
  /** Starts with no state, even where the workspace has a map. */
  plain?: boolean | null;
  source?: string;
  /** Makes it a specialist's thread, with this id and this first state. */
  specialist?: { id: string; agent: Payload<'session_meta'>['agent']; state: EpiphanyThreadState };
}

/** Loads the threads of one home in this process, and runs their turns. */
export class Harness extends Stores {
  readonly #shared: Shared;
  readonly #sessions = new Map<string, Session>();
  readonly #opening = new Map<string, Promise<Session>>();

  constructor({ extensions = [], ...options }: HarnessOptions = {}) {
    super(options);
    this.#shared = { mcp: new McpServers(this.home), extensions, leaveOf: keepLeave() };
  }

  get sessions(): ReadonlyMap<string, Session> {
    return this.#sessions;
  }

  async startThread(options: StartOptions = {}): Promise<Session> {
    const cwd = checkFolder(resolve(options.cwd ?? '.'));
    const settings = choose(
      this.config.load(expandDottedKeys(options.config ?? {}), undefined, cwd),
      {},
      { ...options, cwd },
    );
    this.visit(cwd);
    const meta = {
      cwd,
      source: options.source ?? 'appServer',
      project: this.workspace(cwd).projectId,
      plain: options.plain || undefined,
      ...(options.specialist && { id: options.specialist.id, agent: options.specialist.agent }),
    };
    const fromMap =
      options.specialist?.state ??
      (options.plain || options.ephemeral ? undefined : await startingState(this.workspace(cwd)));
    return this.#create(startRecords(meta, settings, fromMap), options, {
      durable: false,
    });
  }

  async forkThread(threadId: string, options: ThreadOptions & ForkPoint = {}): Promise<Session> {
    const parent = this.#sessions.get(threadId);
    const overrides = { ...parent?.configOverrides, ...options.config };
    const configOf = (profile?: string) => this.config.load(expandDottedKeys(overrides), profile);
    const records = forkRecords(await this.records(threadId), options, (parentView) =>
      choose(configOf(parentView.settings.profile), parentView.settings, {
        ...options,
        cwd: options.cwd ?? this.folderOf(parentView),
      }),
    );
    const ephemeral = options.ephemeral ?? (parent !== undefined && parent.log.rollout.path === null);
    return this.#create(records, { config: overrides, ephemeral }, { durable: true });
  }

  /** Loads a thread to run its turns. Fails with `threadHeld` while another process does. */
  async resumeThread(threadId: string, options: ThreadOptions = {}): Promise<Session> {
    if (options.cwd) this.visit(options.cwd);
    const wasLoaded = this.#sessions.has(threadId);
    const session = await this.loadThread(threadId);
    try {
      await session.runner.claim();
      // A client that joins a running turn sends its own defaults, which must not move that turn or widen its sandbox.
      if (!(session.runner.busy && session.runner.running))
        await session.configure(options, options.config ? expandDottedKeys(options.config) : undefined);
      return session;
    } catch (error) {
      if (!wasLoaded) await this.unload(session);
      throw error;
    }
  }

  /** Loads a thread without claiming it: enough to follow it and to work on its state. */
  async loadThread(threadId: string): Promise<Session> {
    const loaded = this.#sessions.get(threadId);
    if (loaded) return loaded;
    const opening =
      this.#opening.get(threadId) ??
      this.#open(threadId)
        .then((session) => {
          this.#sessions.set(threadId, session);
          return session;
        })
        .finally(() => this.#opening.delete(threadId));
    this.#opening.set(threadId, opening);
    return opening;
  }

  /** Works on a thread, and leaves it as loaded or unloaded as it was. */
  async withThread<T>(threadId: string, use: (session: Session) => Promise<T>): Promise<T> {
    const loaded = this.#sessions.get(threadId);
    if (loaded) return use(loaded);
    const session = await this.#open(threadId);
    try {
      return await use(session);
    } finally {
      await session.close();
    }
  }

  /** Every record of a thread, loaded or not. */
  async records(threadId: string): Promise<RolloutRecord[]> {
    const loaded = this.#sessions.get(threadId);
    if (!loaded) return this.store.read(this.store.get(threadId).path);
    await loaded.log.catchUp();
    return loaded.log.rollout.readAll();
  }

  async unload(session: Session): Promise<void> {
    if (this.#sessions.get(session.id) === session) this.#sessions.delete(session.id);
    await session.close();
  }

  /** Moves a thread out of the list, or back into it. */
  async setArchived(threadId: string, archived: boolean): Promise<void> {
    const stored = this.store.get(threadId);
    if (stored.archived === archived) {
      throw new EpiphanyError('invalidParams', `Thread ${threadId} is ${archived ? 'already' : 'not'} archived.`);
    }
    const loaded = this.#sessions.get(threadId);
    if (loaded && !loaded.runner.held) await this.unload(loaded);
    await withIdleThread(this.home, threadId, () => this.store.move(stored, archived));
  }

  override async closeWorkspacesIn(folder: string): Promise<void> {
    await Promise.all([this.#shared.mcp.closeIn(folder), super.closeWorkspacesIn(folder)]);
  }

  /** Removes a thread for good. A turn that it is running ends first. */
  async deleteThread(threadId: string): Promise<void> {
    const loaded = this.#sessions.get(threadId);
    if (loaded && !loaded.runner.held) await this.unload(loaded);
    if (loaded?.log.rollout.path !== null) await deleteThread(this, threadId);
  }

  /** Interrupts every turn, ends every command and lets go of every thread. */
  override async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((session) => this.unload(session)));
    await Promise.all([this.#shared.mcp.close(), super.close()]);
  }

  async #open(threadId: string): Promise<Session> {
    return new Session(this, await this.openLog(threadId), this.#shared);
  }

  async #create(
    records: RolloutRecord[],
    { config, ephemeral }: ThreadOptions,
    options: { durable: boolean },
  ): Promise<Session> {
    const { id } = headerOf(records[0]).meta;
    const rollout = ephemeral
      ? new MemoryRollout(records)
      : new RolloutFile(this.store.create(id, records, options), { checkpointPath: checkpointPath(this.home, id) });
    const session = new Session(this, await ThreadLog.open(rollout), this.#shared);
    this.#sessions.set(id, session);
    await session.configure({}, expandDottedKeys(config ?? {}));
    await session.runner.claim();
    await session.state.syncRules();
    return session;
  }
}

/** Nothing is read or written until a thread is started or resumed. */
export const openHarness = (options?: HarnessOptions): Harness => new Harness(options);
