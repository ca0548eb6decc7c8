import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import type { RolloutRecord } from '@epiphany/protocol/internal';
import { findProject, Places } from '@epiphany/workspace';
import { ConfigFile } from './config/load.js';
import { expandDottedKeys, type Table } from './config/overrides.js';
import { defaultProviderId } from './config/providers.js';
import { embeddingsOf } from './config/search.js';
import { type Choices, checkFolder, choose } from './config/settings.js';
import { relativesOf } from './rewind/shared-turns.js';
import { RolloutFile } from './rollout/file.js';
import { headerOf, type ThreadHeader } from './rollout/replay.js';
import { MemoryRollout } from './rollout/rollout.js';
import { ThreadLog } from './rollout/thread-log.js';
import { type ForkPoint, forkRecords, startRecords } from './session/new-thread.js';
import { CLAIM_WAIT_MS, runnerLock } from './session/runner.js';
import { Session } from './session/session.js';
import { Blobs } from './store/blobs.js';
import { Home } from './store/home.js';
import { withLock } from './store/locks.js';
import { ThreadList } from './store/thread-list.js';
import { ThreadStore } from './store/thread-store.js';
import { McpServers } from './tools/mcp-servers.js';
import { startingState } from './workspace/map.js';
import { Workspace } from './workspace/workspace.js';

export interface HarnessOptions {
  /** By default `$EPIPHANY_HOME`, or `~/.epiphany`. */
  home?: string;
  /** Overrides of `config.toml`, each `key=value`. */
  overrides?: readonly string[];
  /** Where the user is, by default the process's folder. A project that was moved is looked for there. */
  cwd?: string;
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
}

/** The threads and workspaces of one home, in one process. */
export class Harness {
  readonly home: Home;
  readonly config: ConfigFile;
  readonly blobs: Blobs;
  readonly store: ThreadStore;
  readonly threads: ThreadList;
  readonly mcp = new McpServers();
  readonly #cwd: string;
  readonly #places: Places;
  #lookedAround = false;
  readonly #sessions = new Map<string, Session>();
  readonly #opening = new Map<string, Promise<Session>>();
  readonly #workspaces = new Map<string, Workspace>();

  constructor({ home, overrides, cwd = '.' }: HarnessOptions = {}) {
    this.home = new Home(home);
    this.#cwd = resolve(cwd);
    this.#places = new Places(this.home.path('places'));
    this.config = new ConfigFile(this.home.path('config.toml'), overrides);
    this.blobs = new Blobs(this.home);
    this.store = new ThreadStore(this.home);
    this.threads = new ThreadList(this.home, this.store);
  }

  get sessions(): ReadonlyMap<string, Session> {
    return this.#sessions;
  }

  /** The provider of threads that chose none. Threads can be listed and read even while the config is broken. */
  get defaultProvider(): string {
    try {
      return defaultProviderId(this.config.load());
    } catch {
      return defaultProviderId({ file: this.config.path });
    }
  }

  /** Two names of one folder give one workspace. A folder that is gone still has one, in which all refs are missing. */
  workspace(cwd: string): Workspace {
    let workspace = this.#workspaces.get(cwd);
    if (workspace) return workspace;
    let root = resolve(cwd);
    try {
      root = realpathSync(root);
    } catch {
      // Its threads can still be read, and resumed elsewhere.
    }
    workspace =
      this.#workspaces.get(root) ??
      new Workspace(
        this.home,
        root,
        () => this.config.loadOrLast(),
        () => embeddingsOf(this.config),
      );
    this.#workspaces.set(root, workspace).set(cwd, workspace);
    return workspace;
  }

  /** Notes where a folder's project is. That is how a move of it is noticed. */
  visit(cwd: string): void {
    this.#places.idOf(findProject(cwd).root);
  }

  /** A thread's folder, wherever its project has been moved to. */
  folderOf({ settings, meta, createdAt }: ThreadHeader): string {
    if (!this.#lookedAround) this.visit(this.#cwd);
    this.#lookedAround = true;
    const cwd = settings.cwd ?? meta.cwd;
    // A folder that the thread went to later may well be younger than it.
    return this.#places.follow(cwd, cwd === meta.cwd ? Date.parse(createdAt) : Date.now());
  }

  /** The records of the threads that are tied to this one by forks, and work in the same worktree. */
  relativesOf({ view, workspace }: Session): RolloutRecord[][] {
    return relativesOf(view, [...this.threads.list(false), ...this.threads.list(true)])
      .filter((thread) => findProject(this.folderOf(thread)).root === workspace.top)
      .map(({ path }) => this.store.read(path));
  }

  async startThread(options: StartOptions = {}): Promise<Session> {
    const cwd = checkFolder(resolve(options.cwd ?? '.'));
    const settings = choose(this.config.load(expandDottedKeys(options.config ?? {})), {}, { ...options, cwd });
    this.visit(cwd);
    const fromMap = options.plain || options.ephemeral ? undefined : await startingState(this.workspace(cwd));
    return this.#create(startRecords(cwd, options.source ?? 'appServer', settings, fromMap), options, {
      durable: false,
    });
  }

  async forkThread(threadId: string, options: ThreadOptions & ForkPoint = {}): Promise<Session> {
    const parent = this.#sessions.get(threadId);
    const overrides = { ...parent?.configOverrides, ...options.config };
    const config = this.config.load(expandDottedKeys(overrides));
    const records = forkRecords(await this.records(threadId), options, (parentView) =>
      choose(config, parentView.settings, { ...options, cwd: options.cwd ?? this.folderOf(parentView) }),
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
    const refusal = `Thread ${threadId} is open in another Epiphany process. Close it there first.`;
    const lock = { name: runnerLock(threadId), timeoutMs: CLAIM_WAIT_MS, refusal };
    await withLock(this.home, lock, () => this.store.move(stored, archived));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((session) => this.unload(session)));
    await Promise.all([
      this.mcp.close(),
      ...[...new Set(this.#workspaces.values())].map((workspace) => workspace.close()),
    ]);
  }

  async #open(threadId: string): Promise<Session> {
    return new Session(this, await ThreadLog.open(new RolloutFile(this.store.get(threadId).path)));
  }

  async #create(
    records: RolloutRecord[],
    { config, ephemeral }: ThreadOptions,
    options: { durable: boolean },
  ): Promise<Session> {
    const { id } = headerOf(records[0]).meta;
    const rollout = ephemeral ? new MemoryRollout(records) : new RolloutFile(this.store.create(id, records, options));
    const session = new Session(this, await ThreadLog.open(rollout));
    this.#sessions.set(id, session);
    await session.configure({}, expandDottedKeys(config ?? {}));
    await session.runner.claim();
    return session;
  }
}
