import { isDeepStrictEqual } from 'node:util';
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
import { clip, type RolloutEntry, type TurnKind, type UserItem } from '@epiphany/protocol/internal';
import { v7 as newId } from 'uuid';
import type { Table } from '../config/overrides.js';
import { configuredWindow, type ModelTarget, resolveModel } from '../config/providers.js';
import type { Config } from '../config/schema.js';
import { type Choices, checkFolder, choose, type Settings, settingsOf } from '../config/settings.js';
import type { Harness } from '../harness.js';
import type { ThreadView } from '../rollout/replay.js';
import { closedError } from '../rollout/rollout.js';
import type { ThreadLog } from '../rollout/thread-log.js';
import { startedTurn } from '../rollout/transcript.js';
import { StateAnnouncer } from '../state/announcer.js';
import { bookkeeping, withRequest } from '../state/entries.js';
import { ThreadState } from '../state/thread-state.js';
import type { Blobs } from '../store/blobs.js';
import { acquire, isHeld } from '../store/locks.js';
import { compact } from '../turn/compact.js';
import { endTurn } from '../turn/end-turn.js';
import { review } from '../turn/review.js';
import { runTurn, work } from '../turn/run-turn.js';
import { TurnContext } from '../turn/turn-context.js';
import { runUserCommand } from '../turn/user-command.js';
import type { Workspace } from '../workspace/workspace.js';
import { Approvals } from './approvals.js';
import { Commands } from './commands.js';
import { ThreadEvents } from './events.js';
import { userItemOf } from './input.js';
import { type Surroundings, surroundingFragments } from './surroundings.js';

export interface TurnOptions extends Choices {
  /** A JSON Schema that the final answer has to follow. */
  outputSchema?: object | null;
  clientMessageId?: string | null;
}

/** Long enough to outlast another process's mere look at the lock. */
const CLAIM_WAIT_MS = 200;
const MAX_NAME_LENGTH = 500;

export const runnerLock = (threadId: string): string => `thread-${threadId}`;

/** A loaded thread. Any process may load one and change its state; the one that claims it runs its turns. */
export class Session {
  readonly id: string;
  readonly state: ThreadState;
  readonly events = new ThreadEvents();
  readonly approvals = new Approvals(this);
  readonly commands = new Commands(this);
  readonly blobs: Blobs;
  /** The client's overrides of the config. They may hold secrets, so they are not stored. */
  configOverrides: Table = {};
  /** The model's window, if a refusal has named it. */
  learnedWindow: { model: string; tokens: number } | undefined;
  readonly #announcer = new StateAnnouncer(this, (event) => this.events.emit(event));
  readonly #warned = new Set<string>();
  #config: Config | undefined;
  #release: (() => void) | undefined;
  #claiming: Promise<void> | undefined;
  /** A turn or a rewind, from its request to its end. */
  #task: Promise<unknown> | undefined;
  #turn: TurnContext | undefined;
  #closed = false;

  constructor(
    readonly harness: Harness,
    readonly log: ThreadLog,
  ) {
    this.id = log.view.meta.id;
    this.blobs = harness.blobs;
    this.state = new ThreadState(
      log,
      () => this.workspace,
      () => this.#announcer.settled,
    );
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
    return (this.#config ??= this.harness.config.load(this.configOverrides));
  }

  get settings(): Settings {
    return settingsOf(this.config, this.view.settings, this.view.meta.cwd);
  }

  get workspace(): Workspace {
    return this.harness.workspace(this.view.settings.cwd ?? this.view.meta.cwd);
  }

  /** How full the context is between requests: after a resume, a rewind or a compaction. `last` is an estimate. */
  get usage(): TokenUsage {
    const { usage, conversation } = this.view;
    const window = this.#turn?.knownWindow ?? configuredWindow(this.config, this.settings.modelProvider);
    return { ...usage, last: { ...usage.last, totalTokens: conversation.tokens }, modelContextWindow: window ?? null };
  }

  /** Whether this process is at work on the thread. */
  get busy(): boolean {
    return this.#task !== undefined;
  }

  /** Whether another process runs the thread's turns. */
  get held(): boolean {
    return !this.#release && isHeld(this.harness.home, runnerLock(this.id));
  }

  /** Whether a turn is under way, here or elsewhere. */
  get running(): boolean {
    return this.view.openTurn !== undefined && (this.busy || this.held);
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

  /** Becomes the one process that runs this thread's turns, and ends a turn that a crash left open. */
  async claim(): Promise<void> {
    if (this.#closed) throw closedError();
    if (this.#release) return;
    await (this.#claiming ??= this.#claim().finally(() => (this.#claiming = undefined)));
  }

  async configure(choices: Choices, configOverrides = this.configOverrides): Promise<void> {
    this.#config = this.harness.config.load(configOverrides);
    this.configOverrides = configOverrides;
    await this.log.transact((view) => this.#settingsEntries(view, choices));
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
    return this.#begin('user', options, work, (cwd, window) =>
      userItemOf(input, { blobs: this.blobs, cwd, window, clientId: options.clientMessageId }),
    );
  }

  startCompaction(): Promise<Turn> {
    return this.#begin('compaction', {}, compact);
  }

  startReview(target: ReviewTarget): Promise<Turn> {
    return this.#begin('review', {}, (turn) => review(turn, target));
  }

  startUserCommand(command: string): Promise<Turn> {
    const input: UserInput[] = [{ type: 'text', text: `!${command}`, text_elements: [] }];
    return this.#begin(
      'user',
      {},
      (turn) => runUserCommand(turn, command),
      (cwd) => userItemOf(input, { blobs: this.blobs, cwd }),
    );
  }

  /** Adds input to the running turn. The model gets it with its next request. */
  async steer(turnId: string, input: readonly UserInput[], clientId?: string | null): Promise<void> {
    const item = userItemOf(input, {
      blobs: this.blobs,
      cwd: this.settings.cwd,
      window: this.#turn?.knownWindow,
      clientId,
    });
    await this.log.transact((view) => {
      if (this.#runningTurn(turnId).kind !== 'user') {
        throw new EpiphanyError('threadBusy', 'A compaction or a review cannot be steered. Wait for it to end.');
      }
      return [{ type: 'steer', payload: { input: item } }, ...requestEntries(view, turnId, item)];
    });
  }

  /** With a `turnId`, refuses unless that turn is running. */
  interrupt(turnId?: string): void {
    (turnId === undefined ? this.#turn : this.#runningTurn(turnId))?.abort();
  }

  /** Resolves when no turn or rewind is under way. */
  async idle(): Promise<void> {
    await this.#task;
  }

  /** Runs a task that no turn may overlap. */
  async exclusively<T>(task: () => Promise<T>): Promise<T> {
    // A client that has just heard of a turn's end may be quicker than the turn's last step.
    if (this.#turn?.ending) await this.#task;
    if (this.#task)
      throw new EpiphanyError('threadBusy', 'A turn is running on this thread. Wait for it, steer it or interrupt it.');
    const running = (async () => {
      await this.claim();
      await this.#endDeadTurn();
      return task();
    })().finally(() => (this.#task = this.#turn = undefined));
    this.#task = running.catch(() => {});
    return running;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#claiming?.catch(() => {});
    while (this.#task) {
      this.interrupt();
      await Promise.race([this.#task, new Promise((resolve) => setTimeout(resolve, 20))]);
    }
    this.#announcer.stop();
    await this.commands.killAll();
    await this.log.close();
    this.#release?.();
    this.#release = undefined;
  }

  async #claim(): Promise<void> {
    this.#release = this.log.rollout.path
      ? await acquire(this.harness.home, runnerLock(this.id), CLAIM_WAIT_MS)
      : () => {};
    if (!this.#release) {
      throw new EpiphanyError(
        'threadHeld',
        `Thread ${this.id} is open in another Epiphany process. Close it there, or fork it.`,
      );
    }
    await this.#endDeadTurn();
  }

  async #endDeadTurn(): Promise<void> {
    await this.log.catchUp();
    if (this.view.openTurn) await endTurn(this.log, { status: 'interrupted' });
  }

  #runningTurn(turnId: string): TurnContext {
    if (this.#turn?.id === turnId && !this.#turn.ending) return this.#turn;
    throw new EpiphanyError('turnNotFound', `Turn ${turnId} is not running on this thread.`);
  }

  #settingsEntries(view: ThreadView, choices: Choices): RolloutEntry[] {
    const payload = choose(this.config, view.settings, choices);
    return isDeepStrictEqual(payload, view.settings) ? [] : [{ type: 'settings', payload }];
  }

  /** All that can refuse the turn comes before its first record, so that a refusal changes nothing. */
  #begin(
    kind: TurnKind,
    options: TurnOptions,
    body: (turn: TurnContext) => Promise<void>,
    inputIn?: (cwd: string, window: number | undefined) => UserItem,
  ): Promise<Turn> {
    return new Promise((started, refused) => {
      this.exclusively(async () => {
        this.#config = this.harness.config.load(this.configOverrides);
        const { cwd, modelProvider, model } = settingsOf(
          this.config,
          choose(this.config, this.view.settings, options),
          this.view.meta.cwd,
        );
        const target: ModelTarget = await resolveModel(this.config, modelProvider, model);
        const turn = (this.#turn = new TurnContext(this, newId(), kind, target, options.outputSchema ?? undefined));
        const input = inputIn?.(checkFolder(cwd), turn.knownWindow);
        await this.log.transact((view) => [
          ...this.#settingsEntries(view, options),
          { type: 'turn_started', payload: { turn_id: turn.id, kind, input } },
          ...(input ? requestEntries(view, turn.id, input) : []),
        ]);
        started(startedTurn(turn.id, this.view.updatedAt));
        await runTurn(turn, body);
      }).catch(refused);
    });
  }
}

const requestEntries = (view: ThreadView, turnId: string, input: UserItem): RolloutEntry[] =>
  bookkeeping(view, (state) => withRequest(state, turnId, input), { seen: true });
