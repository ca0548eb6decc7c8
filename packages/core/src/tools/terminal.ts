import { runningCommandsFragment } from '@epiphany/context';
import {
  type Adjustment,
  type Callbacks,
  type CommandRun,
  EpiphanyError,
  isRefusal,
  keptOutput,
  messageOf,
  type Outcome,
  type Step,
  type ToolContext,
  type ToolResult,
} from '@epiphany/protocol';
import { bytesOfTokens, type ThreadLog } from '@epiphany/rollout';
import { type Command, OutputBuffer } from '@epiphany/sandbox';
import type { Commands, Launch } from '@epiphany/thread-state';
import { CommandItems } from './command-items.js';

export interface Patience {
  waitMs: number;
  maxTokens: number | undefined;
}

type Start = Pick<Launch, 'command' | 'cwd' | 'policy' | 'tty' | 'login' | 'lingers'>;

const MAX_WAIT_MS = 10 * 60_000;
const DEFAULT_OUTPUT_TOKENS = 10_000;
const MIN_OUTPUT_TOKENS = 50;
const MAX_UNREAD_BYTES = 1024 * 1024;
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
  readonly items: CommandItems;
  /** A call of the model's is at work on it, and will see to its end. */
  #attended = false;
  /** Aborts if an interrupt, perhaps of a later turn, kills the command. */
  #stopped: AbortSignal | undefined;
  #startedAt = Date.now();
  /** All that the model has been given. */
  #output = '';
  /** What it printed last, if it ended while the model was not looking. */
  #unread: OutputBuffer | undefined;

  constructor(
    private readonly commands: Commands,
    log: ThreadLog,
    private readonly launch: Start,
  ) {
    ({ command: this.command, cwd: this.cwd, policy: this.policy } = launch);
    this.items = new CommandItems(log, launch);
  }

  /** That of its latest item. */
  get itemId(): string {
    return this.items.id;
  }

  /** A call begins. `settle` follows. */
  async attend(context: ToolContext): Promise<void> {
    this.#attended = true;
    if (!this.#unread) await this.items.show(context);
  }

  async start(context: ToolContext, patience: Patience, { pipefail, measured }: Adjustment): Promise<ToolResult> {
    context.signal.throwIfAborted();
    this.#stopped = this.commands.signal;
    this.#startedAt = Date.now();
    this.process = await this.commands.start({
      ...this.launch,
      pipefail,
      measured,
      onOutput: (delta) => this.items.stream(delta),
    });
    // If the log cannot take its end, it reads as stopped once the thread is next taken up.
    void this.process.exited.then(() => this.#noticeEnd()).catch(() => {});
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

  /** Completes its items, unless it goes on. */
  async settle(outcome: Outcome, context: ToolContext): Promise<void> {
    this.#attended = false;
    if (this.waiting) return this.#noticeEnd();
    if (this.process) return this.#complete(this.process);
    const error = outcome.ok ? undefined : outcome.error;
    await this.items.complete({
      aggregatedOutput: null,
      ...(context.signal.aborted
        ? { status: 'declined', stopped: true }
        : { status: isRefusal(error) ? 'declined' : 'failed', reason: context.mask(messageOf(error)) }),
    });
  }

  async #noticeEnd(): Promise<void> {
    const { process } = this;
    if (this.#attended || this.#unread || !this.waiting || process?.exitCode === undefined) return;
    const output = process.takeOutput(MAX_UNREAD_BYTES);
    this.items.keep(output);
    this.#unread = new OutputBuffer();
    this.#unread.push(Buffer.from(output));
    await this.#complete(process);
  }

  #complete({ exitCode }: Command): Promise<void> {
    return this.items.complete({
      status: exitCode === 0 ? 'completed' : 'failed',
      exitCode: exitCode ?? null,
      durationMs: Date.now() - this.#startedAt,
      ...(exitCode !== 0 && this.#stopped?.aborted && { stopped: true }),
    });
  }

  /** Waits for the process, and words the result for the model. */
  async #wait(
    process: Command,
    { signal, outputLimit }: ToolContext,
    { waitMs, maxTokens = DEFAULT_OUTPUT_TOKENS }: Patience,
  ): Promise<ToolResult> {
    await this.commands.wait(process, Math.min(Math.max(waitMs, 0), MAX_WAIT_MS), signal);
    if (signal.aborted) await this.stop();
    const { exitCode } = process;
    const limit = Math.min(bytesOfTokens(Math.max(maxTokens, MIN_OUTPUT_TOKENS)), outputLimit);
    const output = this.#unread?.take(limit) ?? process.takeOutput(limit);
    this.items.keep(output);
    this.#output = keptOutput(this.#output + output);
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

  constructor(
    private readonly commands: Commands,
    private readonly log: ThreadLog,
  ) {}

  /** Those whose process is alive, oldest first. */
  get running(): Pick<Terminal, 'sessionId' | 'itemId' | 'command' | 'cwd' | 'stop'>[] {
    return [...this.#all].filter(({ process }) => process && process.exitCode === undefined);
  }

  async start(
    launch: Start,
    context: ToolContext,
    patience: Patience,
    asking: { escalation?: string; prefix?: string[] } = {},
  ): Promise<Step> {
    const terminal = new Terminal(this.commands, this.log, launch);
    await terminal.attend(context);
    this.#all.add(terminal);
    return {
      effect: { type: 'command', run: terminal, login: launch.login, ...asking },
      itemId: terminal.itemId,
      run: (adjustment) => terminal.start(context, patience, adjustment),
      settle: (outcome) => this.#settle(terminal, outcome, context),
    };
  }

  async attend(sessionId: number, typed: string, context: ToolContext, patience: Patience): Promise<Step> {
    const terminal = [...this.#all].find((one) => one.waiting && one.sessionId === sessionId);
    if (!terminal)
      throw new EpiphanyError('notFound', `There is no session ${sessionId}. Its command has ended, or was stopped.`);
    await terminal.attend(context);
    return {
      effect: { type: 'attend', run: terminal, typed },
      itemId: terminal.itemId,
      run: () => terminal.type(typed, context, patience),
      settle: (outcome) => this.#settle(terminal, outcome, context),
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
  };

  async #settle(terminal: Terminal, outcome: Outcome, context: ToolContext): Promise<void> {
    if (!terminal.waiting) this.#all.delete(terminal);
    await terminal.settle(outcome, context);
  }
}
