import { runningCommandsFragment } from '@epiphany/context';
import {
  type Adjustment,
  type Callbacks,
  type CommandRun,
  EpiphanyError,
  isRefusal,
  type Outcome,
  type Step,
  type ToolContext,
  type ToolResult,
} from '@epiphany/protocol';
import { bytesOfTokens } from '@epiphany/rollout';
import type { Command } from '@epiphany/sandbox';
import type { Commands, Launch } from '@epiphany/thread-state';
import { v7 as newId } from 'uuid';

export interface Patience {
  waitMs: number;
  maxTokens: number | undefined;
}

type Start = Pick<Launch, 'command' | 'cwd' | 'policy' | 'tty' | 'login'>;

const MAX_WAIT_MS = 10 * 60_000;
const DEFAULT_OUTPUT_TOKENS = 10_000;
const MIN_OUTPUT_TOKENS = 50;
const MAX_ITEM_OUTPUT = 128 * 1024;
export const INTERRUPT_KEY = '\u0003';

/** A command of the model's, from its first call to its end, which may be calls or turns later. */
class Terminal implements CommandRun {
  readonly sessionId = 1000 + Math.floor(Math.random() * 999_000);
  readonly command: string;
  readonly cwd: string;
  readonly policy: Start['policy'];
  process: Command | undefined;
  /** The model can come back to it. */
  waiting = false;
  /** That of its latest item. */
  itemId = '';
  /** The item that clients see for it in the running turn, until that is completed. */
  #open: { id: string; context: ToolContext } | undefined;
  /** Aborts if an interrupt, perhaps of a later turn, kills the command. */
  #stopped: AbortSignal | undefined;
  #startedAt = Date.now();
  #output = '';

  constructor(
    private readonly commands: Commands,
    private readonly launch: Start,
  ) {
    ({ command: this.command, cwd: this.cwd, policy: this.policy } = launch);
  }

  /** Returns the id of its item in this turn. */
  show(context: ToolContext): string {
    if (this.#open) return this.#open.id;
    this.itemId = newId();
    this.#open = { id: this.itemId, context };
    this.#output = '';
    const nothing = { aggregatedOutput: null, exitCode: null, durationMs: null };
    context.emit({
      type: 'itemStarted',
      turnId: context.turnId,
      item: { ...this.#item(this.#open.id), status: 'inProgress', ...nothing },
    });
    return this.#open.id;
  }

  async start(context: ToolContext, patience: Patience, { pipefail }: Adjustment): Promise<ToolResult> {
    const onOutput = (delta: string): void =>
      this.#open?.context.emit({
        type: 'outputDelta',
        turnId: this.#open.context.turnId,
        itemId: this.#open.id,
        delta,
      });
    context.signal.throwIfAborted();
    this.#stopped = this.commands.signal;
    this.#startedAt = Date.now();
    this.process = await this.commands.start({ ...this.launch, pipefail, onOutput });
    return this.#wait(this.process, context, patience);
  }

  async type(chars: string, context: ToolContext, patience: Patience): Promise<ToolResult> {
    const { process } = this;
    if (!process) throw new Error('The command never started.');
    if (chars === INTERRUPT_KEY && !this.launch.tty) await process.kill();
    else if (chars && process.exitCode === undefined) process.write(chars);
    return this.#wait(process, context, patience);
  }

  /** Ends it for the user, so that its end is not taken for a failure. */
  async stop(): Promise<void> {
    this.#stopped = AbortSignal.abort();
    await this.process?.kill();
  }

  /** Completes its item, unless it goes on. */
  async settle(outcome: Outcome): Promise<void> {
    const declined = !outcome.ok && !this.process && (isRefusal(outcome.error) || this.#open?.context.signal.aborted);
    if (!this.waiting) await this.completeItem(declined ? 'declined' : undefined);
  }

  async completeItem(status?: 'declined'): Promise<void> {
    const [open, exitCode] = [this.#open, this.process?.exitCode ?? null];
    this.#open = undefined;
    await open?.context.completeItem({
      ...this.#item(open.id),
      status: status ?? (this.process && !exitCode ? 'completed' : 'failed'),
      aggregatedOutput: this.process ? this.#output : null,
      exitCode,
      durationMs: this.process ? Date.now() - this.#startedAt : null,
    });
  }

  #item(id: string) {
    const { command, cwd } = this;
    return {
      type: 'commandExecution' as const,
      id,
      command,
      cwd,
      commandActions: [{ type: 'unknown' as const, command }],
    };
  }

  /** Waits for the process, and words the result for the model. */
  async #wait(
    process: Command,
    { signal, outputLimit }: ToolContext,
    { waitMs, maxTokens = DEFAULT_OUTPUT_TOKENS }: Patience,
  ): Promise<ToolResult> {
    await this.commands.wait(process, Math.min(Math.max(waitMs, 0), MAX_WAIT_MS), signal);
    if (signal.aborted) await process.kill();
    const { exitCode } = process;
    const output = process.takeOutput(Math.min(bytesOfTokens(Math.max(maxTokens, MIN_OUTPUT_TOKENS)), outputLimit));
    this.#output = (this.#output + output).slice(-MAX_ITEM_OUTPUT).toWellFormed();
    this.waiting = exitCode === undefined && !signal.aborted;
    const worded = (head: string): string => `${head}\nOutput:\n${output}`.trimEnd();
    if (this.waiting) return { output: worded(`Still running, with session ID ${this.sessionId}.`) };
    if (exitCode === undefined || signal.aborted || (exitCode !== 0 && this.#stopped?.aborted))
      return { output: worded('The user interrupted it.') };
    return { output: worded(`Exit code: ${exitCode}`), ended: { exitCode, output: this.#output } };
  }
}

/** The commands of one thread that the model has started, and has not seen the end of. */
export class Terminals {
  readonly #all = new Set<Terminal>();
  /** Since the last request, the calls that started them may have left the history. */
  #forgotten = false;

  constructor(private readonly commands: Commands) {}

  /** Those whose process is alive, oldest first. */
  get running(): Pick<Terminal, 'sessionId' | 'itemId' | 'command' | 'cwd' | 'stop'>[] {
    return [...this.#all].filter(({ process }) => process && process.exitCode === undefined);
  }

  start(
    launch: Start,
    context: ToolContext,
    patience: Patience,
    asking: { escalation?: string; prefix?: string[] } = {},
  ): Step {
    const terminal = new Terminal(this.commands, launch);
    this.#all.add(terminal);
    return {
      effect: { type: 'command', run: terminal, login: launch.login, ...asking },
      itemId: terminal.show(context),
      run: (adjustment) => terminal.start(context, patience, adjustment),
      settle: (outcome) => this.#settle(terminal, outcome),
    };
  }

  attend(sessionId: number, typed: string, context: ToolContext, patience: Patience): Step {
    const terminal = [...this.#all].find((one) => one.waiting && one.sessionId === sessionId);
    if (!terminal)
      throw new EpiphanyError('notFound', `There is no session ${sessionId}. Its command has ended, or was stopped.`);
    return {
      effect: { type: 'attend', run: terminal, typed },
      itemId: terminal.show(context),
      run: () => terminal.type(typed, context, patience),
      settle: (outcome) => this.#settle(terminal, outcome),
    };
  }

  readonly callbacks: Callbacks = {
    beforeCompaction: async () => void (this.#forgotten = true),
    context: () => {
      const waiting = this.#forgotten ? [...this.#all].filter((terminal) => terminal.waiting) : [];
      this.#forgotten = false;
      const commands = waiting.map(({ sessionId, command, process }) => ({
        sessionId,
        command,
        exitCode: process?.exitCode,
      }));
      return commands.length > 0 ? { news: [runningCommandsFragment(commands)] } : {};
    },
    // An item does not outlive its turn, though its command may.
    afterTurn: async () => {
      for (const terminal of this.#all) await terminal.completeItem();
    },
  };

  async #settle(terminal: Terminal, outcome: Outcome): Promise<void> {
    if (!terminal.waiting) this.#all.delete(terminal);
    await terminal.settle(outcome);
  }
}
