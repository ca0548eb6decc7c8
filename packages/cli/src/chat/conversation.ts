import {
  type AppServerClient,
  hasCode,
  type Notification,
  type NotificationMethod,
  type Params,
  type Result,
  RpcError,
} from '@epiphany/app-server-protocol';
import {
  type EpiphanyThreadState,
  type PermissionPreset,
  presetOf,
  type TokenUsage,
  type Turn,
} from '@epiphany/protocol';
import { activate, settingsOf, type ThreadOptions } from '../threads/settings.js';

type Loaded = Result<'thread/start'>;
type Input = Params<'turn/start'>['input'];

/** The thread that the chat is on, as far as the server has told us. It knows nothing of the terminal. */
export class Conversation {
  threadId = '';
  cwd = process.cwd();
  model = '';
  provider = '';
  effort: string | undefined;
  preset: PermissionPreset | undefined;
  planning = false;
  /** The first message has the user choose one. */
  lacksModel = false;
  state: EpiphanyThreadState | undefined;
  /** The running turn. */
  turn: { id: string; since: number } | undefined;
  /** Whether there is anything to come back to. */
  used = false;
  onChange = () => {};

  #options: ThreadOptions;
  #usage: { threadId: string; tokenUsage: TokenUsage } | undefined;
  #modelChanged = false;
  #lastEndedTurnId = '';

  constructor(
    readonly client: AppServerClient,
    options: ThreadOptions,
  ) {
    this.#options = options;
    this.on('turn/started', ({ turn }) => {
      this.turn = { id: turn.id, since: Date.now() };
    });
    this.on('turn/completed', ({ turn }) => {
      this.#lastEndedTurnId = turn.id;
      this.turn = undefined;
    });
    // A resumed thread's may come before we have switched to it.
    client.on('thread/tokenUsage/updated', (usage) => {
      this.#usage = usage;
      this.onChange();
    });
    this.on('thread/settings/updated', ({ threadSettings: settings }) => {
      this.effort = settings.effort ?? undefined;
      this.preset = presetOf(settings.sandboxPolicy, settings.approvalPolicy);
      this.planning = settings.collaborationMode.mode === 'plan';
    });
    this.on('thread/epiphany/stateUpdated', ({ epiphanyState }) => {
      this.state = epiphanyState ?? undefined;
    });
  }

  get usage(): TokenUsage | undefined {
    return this.#usage?.threadId === this.threadId ? this.#usage.tokenUsage : undefined;
  }

  /** Listens to the notifications that are not about another thread. */
  on<N extends NotificationMethod>(method: N, listener: (params: Notification<N>) => void): () => void {
    return this.client.on(method, (params) => {
      if ('threadId' in params && params.threadId && this.threadId && params.threadId !== this.threadId) return;
      listener(params);
      this.onChange();
    });
  }

  async startNew(): Promise<void> {
    const params = { ...settingsOf(this.#options), cwd: this.cwd, plain: this.#options.plain, source: 'cli' as const };
    await this.#switchTo(await this.client.request('thread/start', params), false);
  }

  async resume(threadId: string, cwd?: string): Promise<void> {
    const params = { ...settingsOf(this.#options), threadId, cwd, excludeTurns: true, attended: true };
    await this.#switchTo(await this.client.request('thread/resume', params), true);
    if (this.#options.enforce) await this.#activate();
  }

  /** Takes up what the config now says, and keeps what the user chose for the thread, such as plan mode. */
  async refresh(): Promise<void> {
    const params = { ...settingsOf(this.#options), threadId: this.threadId, excludeTurns: true };
    await this.#switchTo(await this.client.request('thread/resume', params), this.used);
  }

  async fork(): Promise<void> {
    const params = { ...settingsOf(this.#options), threadId: await this.use(), excludeTurns: true };
    await this.#switchTo(await this.client.request('thread/fork', params), true);
  }

  /** The thread's id, for a request that changes it. Its first update waits for this, so that a mere look leaves none. */
  async use(): Promise<string> {
    if (!this.used) await this.#activate();
    this.used = true;
    return this.threadId;
  }

  async update(patch: object): Promise<Result<'thread/epiphany/update'>> {
    return this.client.request('thread/epiphany/update', { threadId: await this.use(), patch });
  }

  async configure(settings: Omit<Params<'thread/settings/update'>, 'threadId'>): Promise<void> {
    await this.client.request('thread/settings/update', { threadId: this.threadId, ...settings });
  }

  async setPlanning(planning: boolean): Promise<void> {
    await this.configure({ collaborationMode: { mode: planning ? 'plan' : 'default', settings: {} } });
    this.planning = planning;
  }

  /** Takes the place of `-s` and `-a`, for the threads that follow too. */
  async choosePreset({ permissions, sandbox, approvalPolicy }: PermissionPreset): Promise<void> {
    await this.configure({ permissions, approvalPolicy });
    this.#options = { ...this.#options, sandbox, askForApproval: approvalPolicy };
  }

  /** Whether the config names a provider that can be called. */
  async hasModel(): Promise<boolean> {
    return (await this.client.request('workspace/epiphany/read', { cwd: this.cwd })).modelConfigured;
  }

  /** Takes effect with the next turn, and stays for the threads that follow. */
  chooseModel(model: string, provider = this.provider): void {
    this.#options = { ...this.#options, model, provider };
    this.model = model;
    this.provider = provider;
    this.#modelChanged = true;
  }

  /** The latest turns, oldest first, and whether there are more. */
  async latestTurns(limit: number, threadId = this.threadId): Promise<{ turns: Turn[]; more: boolean }> {
    const { data, nextCursor } = await this.client.request('thread/turns/list', { threadId, limit, itemsView: 'full' });
    return { turns: data.toReversed(), more: nextCursor !== null };
  }

  /** Steers the running turn, or starts one. What a turn cannot take (it is ending, or compacting) waits for its end. */
  async send(input: Input, clientUserMessageId: string): Promise<void> {
    const message = { threadId: await this.use(), input, clientUserMessageId };
    if (this.turn) {
      try {
        await this.client.request('turn/steer', { ...message, expectedTurnId: this.turn.id });
        return;
      } catch (error) {
        if (!(error instanceof RpcError) || hasCode(error, 'notApproved') || hasCode(error, 'interrupted')) throw error;
        await this.idle();
      }
    }
    const model = this.#modelChanged ? { model: this.model, modelProvider: this.provider } : {};
    const { turn } = await this.client.request('turn/start', { ...message, ...model });
    this.#modelChanged = false;
    // The answer may come before `turn/started`, and the next message must steer.
    if (turn.id !== this.#lastEndedTurnId) this.turn ??= { id: turn.id, since: Date.now() };
  }

  /** Stops whatever runs on the thread: a turn, a check, or a command that a turn left running. */
  async interrupt(): Promise<void> {
    await this.client.request('turn/interrupt', { threadId: this.threadId, turnId: '' });
    await this.idle();
  }

  async #activate(): Promise<void> {
    this.state = await activate(this.client, { id: this.threadId, epiphanyState: this.state }, this.#options);
  }

  /** Resolves when no turn runs. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      if (!this.turn) return resolve();
      const stop = this.on('turn/completed', () => {
        stop();
        resolve();
      });
    });
  }

  async #switchTo({ thread, model, modelProvider, cwd, ...loaded }: Loaded, used: boolean): Promise<void> {
    const left = this.threadId;
    this.threadId = thread.id;
    this.cwd = cwd;
    this.model = model;
    this.provider = modelProvider;
    this.effort = loaded.reasoningEffort ?? undefined;
    this.preset = presetOf(loaded.sandbox, loaded.approvalPolicy);
    this.planning = loaded.collaborationMode.mode === 'plan';
    this.state = thread.epiphanyState;
    this.used = used;
    // Lets another process take up the thread that we leave.
    if (left && left !== thread.id) await this.client.request('thread/unsubscribe', { threadId: left });
    this.onChange();
  }
}
