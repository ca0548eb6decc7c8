import { resolve } from 'node:path';
import { clip, EpiphanyError, type ThreadEvent, type TokenUsage } from '@epiphany/protocol';
import { type Blobs, contextSize, Runner, surviving, type ThreadLog, type ThreadView } from '@epiphany/rollout';
import { type Masks, readRule } from '@epiphany/sandbox';
import {
  type Choices,
  type Config,
  checkFolder,
  configuredWindow,
  hidingOf,
  type Settings,
  secretsOfConfig,
  settingsEntries,
  settingsOf,
  type Table,
} from '@epiphany/settings';
import { realPath } from '@epiphany/workspace';
import { Commands } from './commands.js';
import { StateAnnouncer } from './events/announcer.js';
import { ThreadEvents } from './events/thread-events.js';
import { ModelPaths } from './model-paths.js';
import type { Project } from './project/project.js';
import { Rewinds } from './rewind/rewinds.js';
import { guardOf } from './secrets/refusals.js';
import { Checks } from './checks/checks.js';
import { ThreadState } from './state/thread-state.js';
import type { Stores } from './stores.js';
import type { Workspace } from './workspace/workspace.js';
import { WriteTracker } from './writes/write-tracker.js';

const MAX_NAME_LENGTH = 500;

/** A loaded thread, with all that needs no model. Any process may load one and change its state. */
export class Thread {
  readonly id: string;
  readonly blobs: Blobs;
  readonly runner: Runner;
  readonly state: ThreadState;
  readonly rewinds: Rewinds;
  readonly events: ThreadEvents;
  readonly commands = new Commands(this);
  readonly checks = new Checks(this);
  readonly writes = new WriteTracker(this);
  /** The client's overrides of the config. They may hold secrets, so they are not stored. */
  configOverrides: Table = {};
  readonly #announcer = new StateAnnouncer(this, (event) => this.events.emit(event));
  readonly #warned = new Set<string>();
  #config: Config | undefined;
  #notesFollowed = false;
  #placed: { settings: ThreadView['settings']; workspace: Workspace; paths: ModelPaths } | undefined;

  constructor(
    private readonly stores: Stores,
    readonly log: ThreadLog,
  ) {
    this.id = log.view.meta.id;
    this.blobs = stores.blobs;
    this.runner = new Runner(stores.home, log);
    this.events = new ThreadEvents(this);
    const [workspace, isRunning] = [() => this.workspace, () => this.runner.running];
    this.state = new ThreadState(log, workspace, () => this.#announcer.settled, isRunning, this);
    this.rewinds = new Rewinds({
      log,
      workspace,
      cwd: () => this.cwd,
      isRunning,
      relatives: () => stores.relativesOf(this.view),
      exclusively: (task) => this.runner.exclusively(task),
      settleCommands: async ({ stop }) => {
        if (stop) await this.commands.killAll();
        await this.writes.flush();
      },
      emit: (event) => this.events.emit(event),
      rewound: () => this.followNotes(),
    });
    log.onWriting = (entries) => this.events.items.complete(entries);
    log.onApplied = (applied) => {
      this.events.applied(applied);
      this.#announcer.applied(applied);
    };
  }

  get view(): ThreadView {
    return this.log.view;
  }

  /** As it was when the thread was configured or its turn began. */
  get config(): Config {
    return this.#config ?? this.reloadConfig();
  }

  get settings(): Settings {
    return settingsOf(this.config, this.view.settings, this.view.meta.cwd);
  }

  /** Where its commands run, as a real path. The paths that its model sees start here. */
  get cwd(): string {
    return this.paths.cwd;
  }

  get paths(): ModelPaths {
    return this.#place().paths;
  }

  get project(): Project {
    return this.stores.projectOf(this.workspace);
  }

  get workspace(): Workspace {
    return this.#place().workspace;
  }

  /** Of the secrets that are known now, those of a client's overrides among them. */
  get masks(): Masks {
    return this.workspace.masks.refresh().add(secretsOfConfig(this.config, process.env));
  }

  /** The model's window in tokens, as far as it is known. */
  get window(): number | undefined {
    return configuredWindow(this.config, this.settings.modelProvider);
  }

  /** How full the context is between requests: after a resume, a rewind or a compaction. `last` is an estimate. */
  get usage(): TokenUsage {
    const { usage, conversation } = this.view;
    return {
      ...usage,
      last: { ...usage.last, totalTokens: contextSize(conversation) },
      modelContextWindow: this.window ?? null,
    };
  }

  /** A check that throws for an absolute path which the thread's commands could not read. Make one for each job. */
  readGuard(): (path: string) => void {
    const { sandbox, cwd } = this.settings;
    return guardOf(readRule(sandbox, cwd, hidingOf(this.config, cwd)));
  }

  /** Returns how to stop listening. */
  subscribe(listener: (event: ThreadEvent) => void): () => void {
    if (this.events.listeners.size === 0) this.#announcer.start();
    this.events.listeners.add(listener);
    return () => {
      this.events.listeners.delete(listener);
      if (this.events.listeners.size === 0) this.#announcer.stop();
    };
  }

  warn(message: string): void {
    this.events.emit({ type: 'warning', message });
  }

  warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.warn(message);
    this.#warned.add(message);
  }

  /** `cwd` is where the thread is about to go, whose project then has the say. */
  reloadConfig(configOverrides = this.configOverrides, cwd?: string | null): Config {
    this.#config = this.stores.config.load(
      configOverrides,
      this.view.settings.profile,
      cwd ? checkFolder(resolve(cwd)) : this.cwd,
    );
    this.configOverrides = configOverrides;
    return this.#config;
  }

  async configure(choices: Choices, configOverrides?: Table): Promise<void> {
    this.reloadConfig(configOverrides, choices.cwd);
    await this.log.transact((view) => {
      const moved = this.stores.folderOf(view);
      const cwd = choices.cwd ?? (moved === (view.settings.cwd ?? view.meta.cwd) ? undefined : moved);
      return settingsEntries(this.config, view.settings, { ...choices, cwd });
    });
  }

  async rename(name: string): Promise<void> {
    if (!name.trim()) throw new EpiphanyError('invalidParams', 'name: a thread name cannot be empty.');
    await this.log.transact(() => [{ type: 'thread_name', payload: { name: clip(name.trim(), MAX_NAME_LENGTH) } }], {
      durable: true,
    });
  }

  /** The notes of undone turns go with them, and come back with a redo. */
  async followNotes({ once = false } = {}): Promise<void> {
    if (once && this.#notesFollowed) return;
    this.#notesFollowed = false;
    const turnIds = (): Set<string> =>
      new Set(
        surviving(this.log.rollout.readAll()).records.flatMap(({ type, payload }) =>
          type === 'turn_started' ? payload.turn_id : [],
        ),
      );
    await this.project.memory.followTurns(this.id, turnIds);
    this.#notesFollowed = true;
  }

  #place(): { workspace: Workspace; paths: ModelPaths } {
    const { settings } = this.view;
    if (this.#placed?.settings !== settings) {
      const workspace = this.stores.workspaceOf(this.view);
      const paths = new ModelPaths(workspace.root, realPath(this.stores.folderOf(this.view)));
      this.#placed = { settings, workspace, paths };
    }
    return this.#placed;
  }

  async close(): Promise<void> {
    await this.runner.stop();
    this.#announcer.stop();
    await this.commands.killAll();
    // If the log cannot take this, it must still be closed.
    await this.writes.flush().catch(() => {});
    await this.log.close();
    this.runner.release();
  }
}
