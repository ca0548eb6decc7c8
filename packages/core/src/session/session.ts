import { EpiphanyStateInstructions, type Fragment } from '@epiphany/context';
import {
  EpiphanyError,
  type EpiphanyThreadState,
  type ReviewTarget,
  type ThreadEvent,
  type TokenUsage,
  type Turn,
  type UserInput,
} from '@epiphany/protocol';
import { clip } from '@epiphany/protocol/internal';
import { type Masks, readRule } from '@epiphany/sandbox';
import type { Table } from '../config/overrides.js';
import { hidingOf, secretsOfConfig } from '../config/protection.js';
import { configuredWindow } from '../config/providers.js';
import type { Config } from '../config/schema.js';
import { type Choices, type Settings, settingsEntries, settingsOf } from '../config/settings.js';
import type { Harness } from '../harness.js';
import type { ThreadView } from '../rollout/replay.js';
import type { ThreadLog } from '../rollout/thread-log.js';
import { guardOf } from '../secrets/refusals.js';
import { Rewinds } from '../rewind/rewinds.js';
import { StateAnnouncer } from '../state/announcer.js';
import { requestEntries } from '../state/entries.js';
import { ThreadState } from '../state/thread-state.js';
import type { Blobs } from '../store/blobs.js';
import { compact } from '../turn/compact.js';
import { review } from '../turn/review.js';
import { work } from '../turn/run-turn.js';
import { startTurn, type TurnOptions } from '../turn/start-turn.js';
import { runUserCommand } from '../turn/user-command.js';
import type { Workspace } from '../workspace/workspace.js';
import { WriteTracker } from '../writes/write-tracker.js';
import { Approvals } from './approvals.js';
import { Commands } from './commands.js';
import { ThreadEvents } from './events.js';
import { userItemOf } from './input.js';
import { Runner } from './runner.js';
import { type Surroundings, surroundingFragments } from './surroundings.js';

const MAX_NAME_LENGTH = 500;

/** A loaded thread. Any process may load one and change its state; the one that claims it runs its turns. */
export class Session {
  readonly id: string;
  readonly state: ThreadState;
  readonly runner: Runner;
  readonly events = new ThreadEvents();
  readonly approvals = new Approvals(this);
  readonly commands = new Commands(this);
  readonly writes = new WriteTracker(this);
  readonly rewinds: Rewinds;
  readonly blobs: Blobs;
  /** The client's overrides of the config. They may hold secrets, so they are not stored. */
  configOverrides: Table = {};
  /** The model's window, if a refusal has named it. */
  learnedWindow: { model: string; tokens: number } | undefined;
  readonly #announcer = new StateAnnouncer(this, (event) => this.events.emit(event));
  readonly #warned = new Set<string>();
  #config: Config | undefined;

  constructor(
    readonly harness: Harness,
    readonly log: ThreadLog,
  ) {
    this.id = log.view.meta.id;
    this.blobs = harness.blobs;
    this.runner = new Runner(harness.home, log);
    this.state = new ThreadState(
      log,
      () => this.workspace,
      () => this.#announcer.settled,
      () => this.runner.running,
    );
    this.rewinds = new Rewinds({
      log,
      workspace: () => this.workspace,
      isRunning: () => this.runner.running,
      relatives: () => harness.relativesOf(this),
      exclusively: (task) => this.runner.exclusively(task),
      settleCommands: async ({ stop }) => {
        if (stop) await this.commands.killAll();
        await this.writes.flush();
      },
      emit: (event) => this.events.emit(event),
    });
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

  get workspace(): Workspace {
    return this.harness.workspace(this.harness.folderOf(this.view));
  }

  /** Of the secrets that are known now, those of a client's overrides among them. */
  get masks(): Masks {
    return this.workspace.masks.refresh().add(secretsOfConfig(this.config, process.env));
  }

  /** A check that throws for an absolute path which the thread's commands could not read. Make one for each job. */
  readGuard(): (path: string) => void {
    const { sandbox, cwd } = this.settings;
    return guardOf(readRule(sandbox, cwd, hidingOf(this.config, cwd)));
  }

  /** How full the context is between requests: after a resume, a rewind or a compaction. `last` is an estimate. */
  get usage(): TokenUsage {
    const { usage, conversation } = this.view;
    const window = this.runner.turn?.knownWindow ?? configuredWindow(this.config, this.settings.modelProvider);
    return { ...usage, last: { ...usage.last, totalTokens: conversation.tokens }, modelContextWindow: window ?? null };
  }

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

  reloadConfig(configOverrides = this.configOverrides): Config {
    this.#config = this.harness.config.load(configOverrides);
    this.configOverrides = configOverrides;
    return this.#config;
  }

  async configure(choices: Choices, configOverrides?: Table): Promise<void> {
    this.reloadConfig(configOverrides);
    await this.log.transact((view) => {
      const moved = this.harness.folderOf(view);
      const cwd = choices.cwd ?? (moved === view.settings.cwd || moved === view.meta.cwd ? undefined : moved);
      return settingsEntries(this.config, view.settings, { ...choices, cwd });
    });
  }

  async rename(name: string): Promise<void> {
    if (!name.trim()) throw new EpiphanyError('invalidParams', 'name: a thread name cannot be empty.');
    await this.log.transact(() => [{ type: 'thread_name', payload: { name: clip(name.trim(), MAX_NAME_LENGTH) } }], {
      durable: true,
    });
  }

  /** The context that a history starts with. The state comes after permissions and collaboration mode. */
  buildInitialContext(shown: EpiphanyThreadState | undefined, surroundings: Surroundings): Fragment[] {
    const { leading, trailing } = surroundingFragments(this.settings, surroundings);
    return [...leading, ...(shown ? [EpiphanyStateInstructions.render(shown)] : []), ...trailing];
  }

  /** Resolves once the turn has started; `turnCompleted` tells of its end. */
  startTurn(input: readonly UserInput[], options: TurnOptions = {}): Promise<Turn> {
    return startTurn(this, {
      kind: 'user',
      options,
      readInput: (cwd, window) =>
        userItemOf(input, { blobs: this.blobs, cwd, window, clientId: options.clientMessageId }),
      body: work,
    });
  }

  startCompaction(): Promise<Turn> {
    return startTurn(this, { kind: 'compaction', body: compact });
  }

  startReview(target: ReviewTarget): Promise<Turn> {
    return startTurn(this, { kind: 'review', body: (turn) => review(turn, target) });
  }

  startUserCommand(command: string): Promise<Turn> {
    const input: UserInput[] = [{ type: 'text', text: `!${command}`, text_elements: [] }];
    return startTurn(this, {
      kind: 'user',
      readInput: (cwd) => userItemOf(input, { blobs: this.blobs, cwd }),
      body: (turn) => runUserCommand(turn, command),
    });
  }

  /** Adds input to the running turn. The model gets it with its next request. */
  async steer(turnId: string, input: readonly UserInput[], clientId?: string | null): Promise<void> {
    const item = userItemOf(input, {
      blobs: this.blobs,
      cwd: this.settings.cwd,
      window: this.runner.turn?.knownWindow,
      clientId,
    });
    await this.log.transact((view) => {
      if (this.runner.requireTurn(turnId).kind !== 'user') {
        throw new EpiphanyError('threadBusy', 'A compaction or a review cannot be steered. Wait for it to end.');
      }
      return [{ type: 'steer', payload: { input: item } }, ...requestEntries(view, turnId, item)];
    });
  }

  /** With a `turnId`, refuses unless that turn is running. */
  interrupt(turnId?: string): void {
    const turn = turnId === undefined ? this.runner.turn : this.runner.requireTurn(turnId);
    turn?.abort();
  }

  /** Resolves when no turn or rewind is under way. */
  idle(): Promise<void> {
    return this.runner.idle();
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
