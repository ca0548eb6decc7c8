import {
  EpiphanyError,
  type Evidence,
  type ReviewTarget,
  textInput,
  type Turn,
  type TurnKind,
  type UserInput,
} from '@epiphany/protocol';
import { requestEntries, startedTurn, type ThreadLog } from '@epiphany/rollout';
import { type Choices, checkFolder, choose, resolveModel, settingsEntries, settingsOf } from '@epiphany/settings';
import { type CheckRequest, evidenceCallbacks, type Stores, Thread } from '@epiphany/thread-state';
import { v7 as newId } from 'uuid';
import { compact } from '../loop/compact.js';
import type { Loop, Model } from '../loop/loop.js';
import { ModelItems } from '../loop/model-items.js';
import { preparePrompt } from '../loop/prompt.js';
import { runLoop } from '../loop/run-loop.js';
import { Terminals } from '../tools/terminal.js';
import { callbacksOf, type Equipment } from '../turn/callbacks.js';
import { connectModel, type ModelMemory, noModel } from '../turn/connect-model.js';
import { review } from '../turn/review.js';
import { runTurn, TurnHandle } from '../turn/run-turn.js';
import { withSchemaLast } from '../turn/schema-last.js';
import { runUserCommand } from '../turn/user-command.js';
import { Approvals, type Leave } from './approvals.js';
import { userItemOf } from './input.js';

export interface TurnOptions extends Choices {
  /** A JSON Schema that the final answer has to follow. */
  outputSchema?: object | null;
  clientMessageId?: string | null;
}

interface TurnRequest {
  kind: TurnKind;
  options?: TurnOptions;
  input?: readonly UserInput[];
  /** What it does, the user does, and needs no approval. */
  byUser?: boolean;
  /** It can run where no model is set up. */
  withoutModel?: boolean;
  body: (loop: Loop) => Promise<void>;
}

/** What the sessions of one process have in common. */
export interface Shared extends Pick<Equipment, 'mcp' | 'extensions'> {
  leaveOf: (threadId: string) => Leave;
}

/** A thread that can run turns. The process that claims it runs them. With no approver, whatever needs approval is refused. */
export class Session extends Thread {
  readonly approvals: Approvals;
  readonly terminals = new Terminals(this.commands, this.log);
  readonly #equipment: Equipment;
  readonly #memory: ModelMemory = { items: new ModelItems(this.blobs), windows: new Map() };
  /** That of the latest turn. */
  #model: Model | undefined;

  constructor(stores: Stores, log: ThreadLog, { leaveOf, ...shared }: Shared) {
    super(stores, log);
    this.approvals = new Approvals(this, leaveOf(this.id));
    this.#equipment = {
      ...shared,
      approvals: this.approvals,
      terminals: this.terminals,
      evidence: evidenceCallbacks(this),
    };
  }

  override get window(): number | undefined {
    return (this.runner.turn && this.#model?.knownWindow) ?? super.window;
  }

  /** Resolves once the turn has started; `turnCompleted` tells of its end. */
  startTurn(input: readonly UserInput[], options: TurnOptions = {}): Promise<Turn> {
    return this.#start({ kind: 'user', options, input, body: (loop) => runLoop(withSchemaLast(loop)) });
  }

  /** `focus` is what the summary is to keep above all. */
  startCompaction(focus?: string): Promise<Turn> {
    return this.#start({ kind: 'compaction', body: (loop) => compact({ ...loop, focus }) });
  }

  startReview(target: ReviewTarget): Promise<Turn> {
    return this.#start({ kind: 'review', body: (loop) => review(loop, target) });
  }

  startUserCommand(command: string): Promise<Turn> {
    const input = textInput(`!${command}`);
    return this.#start({
      kind: 'user',
      input,
      byUser: true,
      withoutModel: true,
      body: (loop) => runUserCommand(loop, this.terminals, command),
    });
  }

  /** A turn in which the harness does what the user asked in `words`, and the thread's model is not asked. */
  startWork(words: string, work: (turn: Pick<Loop, 'turnId' | 'signal'>) => Promise<void>): Promise<Turn> {
    const input = textInput(words);
    const body = async (loop: Loop): Promise<void> => {
      await preparePrompt(loop, { fresh: true });
      await work(loop);
      loop.signal.throwIfAborted();
    };
    return this.#start({ kind: 'user', input, byUser: true, body });
  }

  /** Adds input to the running turn. The model gets it with its next request. */
  async steer(turnId: string, input: readonly UserInput[], clientId?: string | null): Promise<void> {
    const item = userItemOf(input, {
      blobs: this.blobs,
      cwd: this.settings.cwd,
      window: this.#model?.knownWindow,
      clientId,
    });
    await this.log.transact((view) => {
      if (this.runner.requireTurn(turnId).kind !== 'user') {
        throw new EpiphanyError('threadBusy', 'A compaction or a review cannot be steered. Wait for it to end.');
      }
      return [{ type: 'steer', payload: { input: item } }, ...requestEntries(view, turnId, item)];
    });
  }

  /** Runs a check for the user, under the thread's sandbox and approval policy. */
  async check(request: CheckRequest, stop?: AbortSignal): Promise<Evidence> {
    const signal = stop ? AbortSignal.any([stop, this.commands.signal]) : this.commands.signal;
    const check = await this.checks.prepare(request, { signal });
    await this.approvals.allow(check.effect, { itemId: newId(), signal });
    return (await check.run()).evidence;
  }

  /** Starts the MCP servers that have yet to be, and says what each one offers. */
  mcpStatus(): ReturnType<Equipment['mcp']['status']> {
    const { mcp_servers: servers } = this.runner.busy ? this.config : this.reloadConfig();
    return this.#equipment.mcp.status({ id: newId(), cwd: this.cwd, servers, mask: (text) => this.masks.mask(text) });
  }

  /** With a `turnId`, refuses unless that turn is running. */
  interrupt(turnId?: string): void {
    (turnId === undefined ? this.runner.turn : this.runner.requireTurn(turnId))?.abort();
  }

  /** Resolves when no turn or rewind is under way. */
  idle(): Promise<void> {
    return this.runner.idle();
  }

  #start(request: TurnRequest): Promise<Turn> {
    return new Promise(
      (started, refused) => void this.runner.exclusively(() => this.#run(request, started)).catch(refused),
    );
  }

  /** All that can refuse the turn comes before its first record, so that a refusal changes nothing. */
  async #run(
    { kind, options = {}, input, byUser = false, withoutModel, body }: TurnRequest,
    started: (turn: Turn) => void,
  ): Promise<void> {
    const { log, blobs } = this;
    const config = this.reloadConfig(this.configOverrides, options.cwd);
    const settings = settingsOf(config, choose(config, log.view.settings, options), log.view.meta.cwd);
    const target = await resolveModel(config, settings.modelProvider, settings.model).catch((error: unknown) => {
      if (withoutModel && error instanceof EpiphanyError && error.code === 'modelNotConfigured') return error;
      throw error;
    });
    const editTool = target instanceof EpiphanyError ? 'edit_file' : target.editTool;
    const turn = new TurnHandle(kind);
    const model = target instanceof EpiphanyError ? noModel(target) : connectModel(this, target, this.#memory, turn);
    [this.runner.turn, this.#model] = [turn, model];
    const window = byUser ? undefined : model.knownWindow;
    const item =
      input && userItemOf(input, { blobs, cwd: checkFolder(settings.cwd), window, clientId: options.clientMessageId });
    await this.writes.flush();
    await this.rewinds.finish();
    await log.transact((view) => [
      ...settingsEntries(config, view.settings, options),
      { type: 'turn_started', payload: { turn_id: turn.id, kind, input: item } },
      ...(item ? requestEntries(view, turn.id, item) : []),
    ]);
    started(startedTurn(turn.id, log.view.updatedAt));

    const { id, signal } = turn;
    await runTurn(
      this,
      turn,
      () => callbacksOf(this, this.#equipment, { id, kind, signal, editTool, byUser }),
      (callbacks) =>
        body({
          turnId: id,
          log,
          model,
          callbacks,
          signal,
          cwd: this.cwd,
          outputSchema: options.outputSchema ?? undefined,
          mask: (text) => this.masks.mask(text),
          emit: (event) => this.events.emit(event),
          close: () => turn.close(),
        }),
    );
  }
}
