import { randomBytes } from 'node:crypto';
import {
  type CommandRun,
  clip,
  type Effect,
  EpiphanyError,
  type Evidence,
  type SandboxPolicy,
} from '@epiphany/protocol';
import type { Blobs, ThreadLog, ThreadView } from '@epiphany/rollout';
import { recordCheck } from '@epiphany/state';
import type { Commands } from '../commands.js';
import type { Workspace } from '../workspace/workspace.js';
import { requireState, type ThreadState } from './thread-state.js';

const TIMEOUT_MS = 10 * 60_000;
const OUTPUT_BYTES = 256 * 1024;
const MAX_COMMAND_LENGTH = 16_000;

export interface CheckRequest {
  command?: string | null;
  invariantId?: string | null;
}

export interface CheckOptions {
  /** The caller is the thread's own model, which sees the result in its transcript. */
  seen?: boolean;
  signal?: AbortSignal;
  /** Replaces the thread's sandbox, for a caller that does its own asking. */
  sandbox?: SandboxPolicy;
}

export interface CheckResult {
  evidence: Evidence;
  output: string;
  /** For whoever asked for the check. */
  notes: string[];
}

/** A command that has run as a check. */
interface FinishedCheck {
  command: string;
  invariantId?: string;
  exitCode: number;
  output: string;
  /** Of the content before the command ran: what it then changed, it did not check. */
  workspaceDigest: string | undefined;
}

interface CheckHost {
  readonly log: ThreadLog;
  readonly cwd: string;
  readonly workspace: Workspace;
  readonly state: ThreadState;
  readonly commands: Commands;
  readonly blobs: Blobs;
  warn(message: string): void;
}

function commandOf(view: ThreadView, { command, invariantId }: CheckRequest): string {
  const { invariants } = requireState(view);
  if (!invariantId) {
    if (command?.trim() && command.length <= MAX_COMMAND_LENGTH) return command.trim();
    throw new EpiphanyError(
      'invalidParams',
      `A check needs an invariant's id, or a command of at most ${MAX_COMMAND_LENGTH} characters.`,
    );
  }
  const invariant = invariants?.find(({ id }) => id === invariantId);
  if (!invariant) throw new EpiphanyError('notFound', `There is no invariant ${JSON.stringify(invariantId)}.`);
  if (!invariant.check) {
    throw new EpiphanyError(
      'invalidParams',
      `The invariant "${invariant.id}" has no check. Give it one, or check a command.`,
    );
  }
  if (command && command.trim() !== invariant.check.trim()) {
    throw new EpiphanyError(
      'invalidParams',
      `The invariant "${invariant.id}" has a check of its own. Give its id or a command, not both.`,
    );
  }
  return invariant.check;
}

/** Runs commands as checks, and makes evidence of them. */
export class Checks {
  constructor(private readonly thread: CheckHost) {}

  /** A check that has yet to run. Its `effect` is what the user may have to approve first. */
  async prepare(
    request: CheckRequest,
    { seen, signal = this.thread.commands.signal, sandbox }: CheckOptions = {},
  ): Promise<{ effect: Extract<Effect, { type: 'command' }>; run(): Promise<CheckResult> }> {
    const { log, workspace, commands } = this.thread;
    await log.catchUp();
    const command = commandOf(log.view, request);
    const { policy, escalation } = sandbox ? { policy: sandbox, escalation: undefined } : await commands.confinement();
    // A rule means the same in every thread, so its check runs at the top.
    const launch = { command, cwd: request.invariantId ? workspace.root : this.thread.cwd, policy };
    const started: { process?: CommandRun['process'] } & typeof launch = { ...launch };
    const run = async (): Promise<CheckResult> => {
      const workspaceDigest = await workspace.digest({ exact: true });
      const running = await commands.start({ ...launch, pipefail: true });
      started.process = running;
      const finished = await commands.wait(running, TIMEOUT_MS, signal);
      if (!finished) await running.kill();
      workspace.wrote();
      signal.throwIfAborted();
      const output =
        running.takeOutput(OUTPUT_BYTES) + (finished ? '' : `\nStopped after ${TIMEOUT_MS / 60_000} minutes.`);
      const invariantId = request.invariantId ?? undefined;
      return this.record({ command, invariantId, exitCode: await running.exited, output, workspaceDigest }, { seen });
    };
    return { effect: { type: 'command', run: started, escalation, isCheck: true }, run };
  }

  /** Makes evidence of a run. This is the only way in which the harness's evidence comes about. */
  async record(run: FinishedCheck, { seen }: Pick<CheckOptions, 'seen'>): Promise<CheckResult> {
    const { thread } = this;
    const { output, workspaceDigest = 'none', ...facts } = run;
    const id = `check-${randomBytes(4).toString('hex')}`;
    const lastLine = output.trimEnd().split('\n').at(-1)?.trim();
    const summary = `${run.exitCode === 0 ? 'Passed' : 'Failed'}${lastLine ? `: ${clip(lastLine, 200)}` : ''}`;
    const outputDigest = thread.blobs.put(output);
    const notes: string[] = [];
    const state = await thread.state.apply(
      (before) => {
        const recorded = recordCheck(before, { id, ...facts, summary, outputDigest, workspaceDigest });
        notes.push(...recorded.warnings);
        return recorded.state;
      },
      { origin: 'harness', seen },
    );
    for (const note of notes) thread.warn(note);
    const evidence = (await thread.state.present(state, true)).recent_evidence?.find((record) => record.id === id);
    if (!evidence) throw new Error(`The evidence ${id} was not recorded.`);
    if (!evidence.current) notes.push('Files changed while the check ran, so its result is not current.');
    return { evidence, output, notes };
  }
}
