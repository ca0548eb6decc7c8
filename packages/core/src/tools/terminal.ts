import { EpiphanyError } from '@epiphany/protocol';
import type { Command } from '@epiphany/sandbox';
import { invariantsCheckedBy } from '@epiphany/state/internal';
import { v7 as newId } from 'uuid';
import { bytesOfTokens } from '../rollout/conversation.js';
import type { Launch } from '../session/commands.js';
import type { Session } from '../session/session.js';
import { recordRun } from '../state/check.js';
import type { TurnContext } from '../turn/turn-context.js';
import { Author } from '../writes/author.js';
import { outputLimit } from './call-tool.js';
import { watchWrites } from './gate.js';
import { withNotes } from './tool.js';

export interface Patience {
  waitMs: number;
  maxTokens: number | undefined;
}

const MAX_WAIT_MS = 10 * 60_000;
const DEFAULT_OUTPUT_TOKENS = 10_000;
const MIN_OUTPUT_TOKENS = 50;
const MAX_ITEM_OUTPUT = 128 * 1024;
const INTERRUPT_KEY = '\u0003';

/** The commands of each thread that the model can still come back to, by session id. */
const waiting = new WeakMap<Session, Map<number, Terminal>>();

/** A command of the model's, from its first call to its end, which may be calls or turns later. */
export class Terminal {
  itemId = newId();
  readonly #sessionId = 1000 + Math.floor(Math.random() * 999_000);
  readonly #completeAtEnd = (): Promise<void> => this.completeItem();
  readonly #author: Author;
  #turn: TurnContext;
  #process: Command | undefined;
  /** Aborts if an interrupt, perhaps of a later turn, kills the command. */
  #stopped: AbortSignal | undefined;
  #hasTty = false;
  #startedAt = Date.now();
  #output = '';
  /** Present if the command is a known check: the digest of the content that it started on. */
  #check: { workspaceDigest: string | undefined } | undefined;

  static find(turn: TurnContext, sessionId: number): Terminal {
    const terminal = waiting.get(turn.session)?.get(sessionId);
    if (terminal) return terminal;
    throw new EpiphanyError('notFound', `There is no session ${sessionId}. Its command has ended, or was stopped.`);
  }

  constructor(
    turn: TurnContext,
    private readonly command: string,
    private readonly cwd: string,
  ) {
    this.#turn = turn;
    this.#author = new Author(command, cwd);
    this.#startItem();
  }

  get exitCode(): number | undefined {
    return this.#process?.exitCode;
  }

  start(launch: Pick<Launch, 'policy' | 'tty' | 'login'>, patience: Patience): Promise<string> {
    const { session } = this.#turn;
    const { command, cwd } = this;
    const onOutput = (delta: string): void => {
      const turn = this.#turn;
      if (turn.atEnd.has(this.#completeAtEnd))
        turn.emit({ type: 'outputDelta', turnId: turn.id, itemId: this.itemId, delta });
    };
    return this.#attend(patience, async () => {
      if (this.#isKnownCheck()) this.#check = { workspaceDigest: await session.workspace.digest({ exact: true }) };
      this.#turn.signal.throwIfAborted();
      this.#stopped = session.commands.signal;
      this.#startedAt = Date.now();
      this.#hasTty = launch.tty === true;
      const pipefail = this.#check !== undefined;
      this.#process = await session.commands.start({ ...launch, command, cwd, pipefail, onOutput });
      this.#author.started(this.#process, launch.policy);
      return this.#process;
    });
  }

  resume(turn: TurnContext, chars: string, patience: Patience): Promise<string> {
    const process = this.#process;
    if (!process) throw new Error('The command never started.');
    if (turn !== this.#turn) {
      this.#turn = turn;
      this.itemId = newId();
      this.#output = '';
      this.#startItem();
    }
    return this.#attend(patience, async () => {
      if (chars === INTERRUPT_KEY && !this.#hasTty) await process.kill();
      else if (chars && process.exitCode === undefined) process.write(chars);
      // What the model typed may be why it passed.
      if (chars) this.#check = undefined;
      return process;
    });
  }

  async completeItem(status?: 'declined'): Promise<void> {
    if (!this.#turn.atEnd.delete(this.#completeAtEnd)) return;
    const exitCode = this.exitCode ?? null;
    await this.#turn.completeItem({
      ...this.#item(),
      status: status ?? (this.#process && !exitCode ? 'completed' : 'failed'),
      aggregatedOutput: this.#process ? this.#output : null,
      exitCode,
      durationMs: this.#process ? Date.now() - this.#startedAt : null,
    });
  }

  #item() {
    const { itemId: id, command, cwd } = this;
    return {
      type: 'commandExecution' as const,
      id,
      command,
      cwd,
      commandActions: [{ type: 'unknown' as const, command }],
    };
  }

  #startItem(): void {
    this.#turn.atEnd.add(this.#completeAtEnd);
    this.#turn.startItem({
      ...this.#item(),
      status: 'inProgress',
      aggregatedOutput: null,
      exitCode: null,
      durationMs: null,
    });
  }

  /** An ordinary command counts as a check if it is an invariant's, or has been run as one before. */
  #isKnownCheck(): boolean {
    const { view, workspace } = this.#turn.session;
    if (!view.state || this.cwd !== workspace.root) return false;
    const ranBefore = view.state.ledger?.checks?.some(({ command }) => command === this.command.trim());
    return ranBefore || invariantsCheckedBy(view.state, this.command).length > 0;
  }

  /** Acts on the process, waits for it, and words the result for the model. */
  async #attend({ waitMs, maxTokens = DEFAULT_OUTPUT_TOKENS }: Patience, act: () => Promise<Command>): Promise<string> {
    const turn = this.#turn;
    const { session, signal } = turn;
    const reportWrites = await watchWrites(turn);
    const { result, changedPaths, notes } = await session.writes
      .command(this.#author, async () => {
        const process = await act();
        await session.commands.wait(process, Math.min(Math.max(waitMs, 0), MAX_WAIT_MS), signal);
        if (signal.aborted) await process.kill();
        const limit = Math.min(bytesOfTokens(Math.max(maxTokens, MIN_OUTPUT_TOKENS)), outputLimit(turn));
        return { exitCode: process.exitCode, output: process.takeOutput(limit) };
      })
      .catch(async (error: unknown) => {
        if (!this.#process) await this.completeItem();
        throw error;
      });
    const { exitCode, output } = result;
    this.#output = (this.#output + output).slice(-MAX_ITEM_OUTPUT).toWellFormed();
    notes.push(...reportWrites(changedPaths));

    const terminals = waiting.get(session) ?? new Map<number, Terminal>();
    waiting.set(session, terminals);
    if (exitCode === undefined && !signal.aborted) {
      terminals.set(this.#sessionId, this);
      return withNotes(`Still running, with session ID ${this.#sessionId}.\nOutput:\n${output}`, notes);
    }
    terminals.delete(this.#sessionId);
    await this.completeItem();
    if (exitCode === undefined || signal.aborted || (exitCode !== 0 && this.#stopped?.aborted))
      return withNotes(`The user interrupted it.\nOutput:\n${output}`, notes);
    if (this.#check) {
      const checked = await recordRun(
        session,
        { command: this.command, exitCode, output: this.#output, ...this.#check },
        { seen: true },
      );
      notes.push(`Recorded as the check ${checked.evidence.id}.`, ...checked.notes);
    }
    return withNotes(`Exit code: ${exitCode}\nOutput:\n${output}`, notes);
  }
}
