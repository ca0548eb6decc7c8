import { clip, type CommandRun, type EpiphanyThreadState as State, fieldOf } from '@epiphany/protocol';
import { Blobs, revisionEntry } from '@epiphany/rollout';
import { looksBlocked, readParts } from '@epiphany/sandbox';
import { applyPatch, recordCheck } from '@epiphany/state';
import { lastLineOf, newCheckId, Recogniser } from '@epiphany/thread-state';
import { ConversationCache } from './conversation-cache.js';
import type { HookContext } from './hook-context.js';
import { type HostEvent, outputOf } from './host-event.js';
import { workspaceOf } from './shown.js';

// The tests that a host runs by itself.

const MAX_WAITING = 16;
const MAX_OUTPUT_LENGTH = 100_000;

interface Begun {
  call: string;
  checks: { command: string; isFollowed?: boolean | undefined }[];
  /** What the call's exit code says of its checks: all of it, only that a 0 is theirs too, or nothing. */
  tells: 'all' | 'pass' | 'nothing';
  digest: string | undefined;
  at: number;
}

const cacheOf = ({ home, event }: HookContext): ConversationCache<Begun[]> =>
  new ConversationCache(home, event.session_id, 'checks');
const callOf = ({ tool_use_id }: HostEvent, { command }: CommandRun): string => `${tool_use_id} ${command}`;

async function whatExitTells({ command, cwd }: CommandRun): Promise<Begun['tells']> {
  const operators = command.replace(/'[^']*'|"[^"]*"|\d?>&\d|&&/g, '').trim();
  if (/[|;&!\n]/.test(operators)) return 'nothing';
  return (await readParts(command, cwd)).parts.filter(({ words }) => words[0] !== 'cd').length === 1 ? 'all' : 'pass';
}

/** Notes the content that a command's checks, if it has any, are about to run on. */
export async function beginChecks(context: HookContext, state: State, run: CommandRun): Promise<void> {
  const workspace = workspaceOf(context.home, context.root);
  const checks = await new Recogniser().checksIn(state, workspace, run);
  if (checks.length === 0) return;
  const at = Date.now();
  const look = await workspace.content.lookBeforeCheck();
  const begun = { call: callOf(context.event, run), checks, tells: await whatExitTells(run), digest: look?.digest, at };
  cacheOf(context).write([...(cacheOf(context).read() ?? []), begun].slice(-MAX_WAITING));
}

/** Claude Code says it by the kind of event. Codex does not say it. */
function exitCodeOf(event: HostEvent): number | undefined {
  const { hook_event_name: name, tool_response: response, error } = event;
  const failed = name === 'PostToolUseFailure' && /^Exit code (\d+)/.exec(String(error))?.[1];
  if (failed) return Number(failed) < 124 ? Number(failed) : undefined;
  const isUnfinished = ['interrupted', 'backgroundTaskId', 'timedOutAfterMs', 'returnCodeInterpretation'].some((key) =>
    fieldOf(response, key),
  );
  return typeof fieldOf(response, 'stdout') === 'string' && !isUnfinished ? 0 : undefined;
}

/** Records the checks that `beginChecks` saw begin. Without their own exit code, they are kept as a report that proves nothing. */
export async function endChecks(context: HookContext, run: CommandRun): Promise<void> {
  const { event, home, root, log } = context;
  const waiting = cacheOf(context).read() ?? [];
  const begun = waiting.findLast(({ call }) => call === callOf(event, run));
  if (!begun) return;
  cacheOf(context).write(waiting.filter((other) => other !== begun));
  const workspace = workspaceOf(home, root);
  const output = workspace.masks.refresh().mask(outputOf(event)).slice(-MAX_OUTPUT_LENGTH).toWellFormed();
  const lastLine = lastLineOf(output);
  const exitCode = exitCodeOf(event);
  const isKnown =
    exitCode !== undefined &&
    (begun.tells === 'all' || (begun.tells === 'pass' && exitCode === 0)) &&
    !looksBlocked(exitCode, output);
  const look = isKnown ? await workspace.content.look() : undefined;
  const held = look && look.digest === begun.digest && look.sight.writtenAfter(begun.at).length === 0;

  const record = (state: State, { command, isFollowed }: Begun['checks'][number]): State => {
    const id = newCheckId();
    if (!isKnown) {
      const summary = `The host ran \`${clip(command, 200)}\`, and its exit code is not known. It ended: ${lastLine}`;
      return applyPatch(
        state,
        { recent_evidence: [{ id, kind: 'host run', status: 'partial', summary }] },
        { origin: 'model' },
      ).state;
    }
    const summary = `${exitCode === 0 ? 'Passed' : 'Failed'} in the host: ${lastLine}`;
    const facts = {
      workspaceDigest: held && !isFollowed ? look.digest : undefined,
      outputDigest: new Blobs(home).put(output),
    };
    return recordCheck(state, { id, command, exitCode, summary, ...facts }).state;
  };
  await log.transact((view) =>
    view.state ? [revisionEntry(view, begun.checks.reduce(record, view.state), { origin: 'harness' })] : [],
  );
}
