import { type CommandRun, type Effect, EpiphanyError, type Evidence, type SandboxPolicy } from '@epiphany/protocol';
import type { Blobs, ThreadLog, ThreadView } from '@epiphany/rollout';
import { blockedBy, type Command, missingProgram, readParts, readRule } from '@epiphany/sandbox';
import { type Config, hidingOf } from '@epiphany/settings';
import { recordCheck } from '@epiphany/state';
import type { Commands, Launch } from '../commands.js';
import { requireState } from '../state/require-state.js';
import type { ThreadState } from '../state/thread-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Company, Look } from './content.js';
import { nameOf, startOf } from './naming.js';
import { keepResult } from './results.js';
import { isEdit } from './runners.js';
import { lastLineOf, newCheckId } from './summary.js';

const TIMEOUT_MS = 10 * 60_000;
const OUTPUT_BYTES = 256 * 1024;
const MAX_COMMAND_LENGTH = 16_000;

export interface CheckRequest {
  command?: string | null;
  invariantId?: string | null;
}

export interface CheckOptions extends Pick<Launch, 'isRepeat' | 'onOutput'> {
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
interface FinishedCheck extends Company {
  /** As it is run from the top of the workspace. */
  command: string;
  run: CommandRun;
  exitCode: number;
  output: string;
  /** The content before it began. */
  before: Look | undefined;
  /** Its output went through a pipe, or came with that of others. */
  embedded?: boolean;
}

interface CheckHost {
  readonly log: ThreadLog;
  readonly cwd: string;
  readonly config: Config;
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

/** Runs a check to its end, or to its time limit. An interrupt is thrown. */
async function runToEnd(commands: Commands, process: Command, signal: AbortSignal | undefined) {
  const finished = await commands.wait(process, TIMEOUT_MS, signal);
  if (!finished) await process.kill();
  signal?.throwIfAborted();
  const output = process.takeOutput(OUTPUT_BYTES) + (finished ? '' : `\nStopped after ${TIMEOUT_MS / 60_000} minutes.`);
  return { exitCode: await process.exited, output };
}

/** What kept a run that failed from judging the code, if anything. */
const blockOf = (config: Config, { policy, cwd }: CommandRun, ended: { exitCode: number; output: string }) =>
  ended.exitCode === 0
    ? undefined
    : (missingProgram(ended.exitCode, ended.output) ??
      blockedBy(policy, ended.output, readRule(policy, cwd, hidingOf(config, cwd))));

/** Runs commands as checks, and makes evidence of them. */
export class Checks {
  /** The commands that run as checks. */
  readonly runs = new WeakSet<CommandRun>();

  constructor(private readonly thread: CheckHost) {}

  /** A check that has yet to run. Its `effect` is what the user may have to approve first. */
  async prepare(
    request: CheckRequest,
    { seen, signal = this.thread.commands.signal, sandbox, ...hearing }: CheckOptions = {},
  ): Promise<{ effect: Extract<Effect, { type: 'command' }>; run(): Promise<CheckResult> }> {
    const { log, workspace, commands } = this.thread;
    await this.thread.state.syncRules();
    const command = commandOf(log.view, request);
    const { policy, escalation } = sandbox ? { policy: sandbox, escalation: undefined } : await commands.confinement();
    // A rule means the same in every thread, so its check runs at the top. So does one that the user runs again.
    const state = requireState(log.view);
    const { invariants = [], ledger } = state;
    const known = [
      ...invariants.map(({ check }) => check?.trim()),
      ...(ledger?.checks?.map((run) => run.command) ?? []),
    ];
    const cwd =
      request.invariantId || (!seen && known.includes(command)) ? startOf(state, workspace, command) : this.thread.cwd;
    const launch = { command, cwd, policy };
    const started: { process?: CommandRun['process'] } & typeof launch = { ...launch };
    // The model may give any command, and what that installs or removes is a change like any other.
    const isRule = invariants.some(({ check, origin }) => origin === 'user' && check?.trim() === command);
    if (!seen || isRule || !(await readParts(command, cwd)).parts.some(isEdit)) this.runs.add(started);
    const run = async (): Promise<CheckResult> => {
      const before = await workspace.content.lookBeforeCheck();
      signal.throwIfAborted();
      const process = await commands.start({ ...launch, ...hearing, pipefail: true });
      started.process = process;
      const ended = await runToEnd(commands, process, signal).finally(() => workspace.wrote());
      return this.record({ command: nameOf(state, workspace, cwd, command), run: started, ...ended, before }, { seen });
    };
    return { effect: { type: 'command', run: started, escalation, isCheck: true }, run };
  }

  /** Makes evidence of a run. This is the only way in which the harness's evidence comes about. */
  async record(finished: FinishedCheck, { seen }: Pick<CheckOptions, 'seen'>): Promise<CheckResult> {
    const { thread } = this;
    const { content } = thread.workspace;
    const { command, run, exitCode, output, before: look, embedded } = finished;
    const workspaceDigest = run.process && (await content.heldSince(look, run.process, finished));
    const blocked = blockOf(thread.config, run, finished);
    const facts = { command, exitCode, blocked, embedded, builds: run.process && content.wroteUnseen(run.process) };
    const id = newCheckId();
    const lastLine = lastLineOf(output);
    const summary = blocked
      ? `Could not run: ${blocked}`
      : `${exitCode === 0 ? 'Passed' : 'Failed'}${lastLine ? `: ${lastLine}` : ''}`;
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
    if (workspaceDigest) {
      const sandbox = run.policy.type !== 'dangerFullAccess' && [
        run.policy,
        thread.cwd,
        thread.commands.protectedPaths,
      ];
      const result = exitCode === 0 ? 'passed' : blocked ? 'blocked' : 'failed';
      keepResult(thread.workspace, state, { command, digest: workspaceDigest, result, sandbox });
    }
    for (const note of notes) thread.warn(note);
    const evidence = (await thread.state.present(state)).recent_evidence?.find((record) => record.id === id);
    if (!evidence) throw new Error(`The evidence ${id} was not recorded.`);
    if (blocked) notes.push(`${summary}. That says nothing of the code.`);
    else if (!evidence.current) notes.push('Files changed while the check ran, so its result is not current.');
    return { evidence, output, notes };
  }
}
