import { randomBytes } from 'node:crypto';
import { EpiphanyError, type Evidence, type SandboxPolicy } from '@epiphany/protocol';
import { clip } from '@epiphany/protocol/internal';
import { recordCheck } from '@epiphany/state/internal';
import type { Session } from '../session/session.js';
import { Author as Writer } from '../writes/author.js';
import type { Author, Sight } from './entries.js';
import { requireState } from './thread-state.js';

const TIMEOUT_MS = 10 * 60_000;
const OUTPUT_BYTES = 256 * 1024;
const MAX_COMMAND_LENGTH = 16_000;

export interface CheckRequest {
  command?: string | null;
  invariantId?: string | null;
}

export interface CheckContext {
  /** The caller is the thread's own model, which sees the result in its transcript. */
  seen?: boolean;
  signal?: AbortSignal;
  itemId?: string;
  /** Replaces the thread's sandbox and approval policy, for a caller that does its own asking. */
  sandbox?: SandboxPolicy;
  /** For another agent's model: the state as it last heard of it. */
  sight?: Sight;
  /** What the gate has to say of the files that the command changed. */
  reportWrites?: (paths: readonly string[]) => string[];
}

export interface CheckResult {
  evidence: Evidence;
  output: string;
  /** For whoever asked for the check. */
  notes: string[];
}

/** A command that has run as a check. */
export interface CheckRun {
  command: string;
  invariantId?: string;
  exitCode: number;
  output: string;
  /** Of the content before the command ran: what it then changed, it did not check. */
  workspaceDigest: string | undefined;
}

function commandOf(session: Session, { command, invariantId }: CheckRequest): string {
  const { invariants } = requireState(session.view);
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

/** Makes evidence of a run. This is the only way in which the harness's evidence comes about. */
export async function recordRun(session: Session, run: CheckRun, { seen }: Pick<Author, 'seen'>): Promise<CheckResult> {
  const { output, workspaceDigest = 'none', ...facts } = run;
  const id = `check-${randomBytes(4).toString('hex')}`;
  const lastLine = output.trimEnd().split('\n').at(-1)?.trim();
  const summary = `${run.exitCode === 0 ? 'Passed' : 'Failed'}${lastLine ? `: ${clip(lastLine, 200)}` : ''}`;
  const outputDigest = session.blobs.put(output);
  const notes: string[] = [];
  const state = await session.state.apply(
    (before) => {
      const recorded = recordCheck(before, { id, ...facts, summary, outputDigest, workspaceDigest });
      notes.push(...recorded.warnings);
      return recorded.state;
    },
    { origin: 'harness', seen },
  );
  for (const note of notes) session.warn(note);
  const evidence = (await session.state.present(state, true)).recent_evidence?.find((record) => record.id === id);
  if (!evidence) throw new Error(`The evidence ${id} was not recorded.`);
  if (!evidence.current) notes.push('Files changed while the check ran, so its result is not current.');
  return { evidence, output, notes };
}

/** Runs a command under the thread's sandbox and approval policy, and records what happened. */
export async function check(
  session: Session,
  request: CheckRequest,
  { seen, signal = session.commands.signal, itemId, sandbox, reportWrites }: CheckContext = {},
): Promise<CheckResult> {
  await session.log.catchUp();
  const command = commandOf(session, request);
  const cwd = session.workspace.root;
  const policy = sandbox ?? (await session.approvals.forCommand({ command, cwd, itemId, signal }));
  const writer = new Writer(command, cwd);
  const run = async (): Promise<CheckRun> => {
    const workspaceDigest = await session.workspace.digest({ exact: true });
    const running = await session.commands.start({ command, cwd, policy, pipefail: true });
    writer.started(running, policy);
    const finished = await session.commands.wait(running, TIMEOUT_MS, signal);
    if (!finished) await running.kill();
    signal.throwIfAborted();
    const output =
      running.takeOutput(OUTPUT_BYTES) + (finished ? '' : `\nStopped after ${TIMEOUT_MS / 60_000} minutes.`);
    return {
      command,
      invariantId: request.invariantId ?? undefined,
      exitCode: await running.exited,
      output,
      workspaceDigest,
    };
  };
  // Only what the thread's model does belongs to the thread; a check that the user runs does not.
  const tracked = seen
    ? await session.writes.command(writer, run)
    : { result: await run().finally(() => session.workspace.wrote()), changedPaths: [], notes: [] };
  const result = await recordRun(session, tracked.result, { seen });
  const reports = reportWrites?.(tracked.changedPaths) ?? [];
  return { ...result, notes: [...tracked.notes, ...reports, ...result.notes] };
}
