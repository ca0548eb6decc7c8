// A hook runs on every prompt, so it loads what it needs only when it does.
import { realpathSync } from 'node:fs';
import { Memory } from '@epiphany/memory';
import { clip, messageOf } from '@epiphany/protocol';
import { Home, RolloutFile, ThreadLog } from '@epiphany/rollout';
import { knownWorkspaceThread, ruleEntries } from '@epiphany/thread-state';
import { findProject, Places, type Project } from '@epiphany/workspace';
import type { Handler, HookOutput } from './events/handler.js';
import { handlers, handlersElsewhere } from './handlers.js';
import type { HookContext } from './hook-context.js';
import { type HostEvent, parseHostEvent } from './host-event.js';
import type { StopAnswer } from './host-finish.js';
import { OWN_TOOLS, Whereabouts, worktreeOfCall } from './whereabouts.js';

/** The host waits for the hook, so the hook does not wait long for a suspended writer. */
const LOCK_TIMEOUT_MS = 10_000;
/** Both hosts cut context at 10,000: Claude Code counts characters, and Codex bytes. */
const MAX_CONTEXT_BYTES = 9500;

export interface HookOptions {
  home?: string;
  /** The folder that the host was started in, if its events name whichever folder its shell has moved to. */
  projectFolder?: string;
}

export interface HookResult {
  /** For the host, as JSON. */
  answer?: { hookSpecificOutput: { hookEventName: string } & HookOutput } | StopAnswer;
  /** Faults and damage, for the user. */
  problems: string[];
  /** The event's name, if it is one of ours and met no fault. */
  handled?: string;
}

async function rolloutOf(home: Home, root: string): Promise<string> {
  const known = knownWorkspaceThread(home, root);
  if (known) return known.path;
  return (await import('./host.js')).rolloutOfWorkspaceThread(home, root);
}

/** A character takes at most three bytes for each of its code units. */
function withinCap(output: HookOutput): HookOutput {
  if (!('additionalContext' in output) || Buffer.byteLength(output.additionalContext) <= MAX_CONTEXT_BYTES)
    return output;
  return { additionalContext: clip(output.additionalContext, Math.floor(MAX_CONTEXT_BYTES / 3)) };
}

/** The host's shell may have left the project. If it is in another of its worktrees, that is where the work is. */
function projectOf({ cwd }: HostEvent, projectFolder: string | undefined): Project & { hasMoved: boolean } {
  const started = findProject(realpathSync.native(projectFolder ?? cwd));
  const now = projectFolder === undefined ? started : findProject(cwd);
  return now.main === started.main ? { ...now, hasMoved: now.root !== started.root } : { ...started, hasMoved: false };
}

/** Runs a handler on the thread of one worktree. */
async function handleIn(root: string, given: Omit<HookContext, 'root' | 'log'>, handler: Handler) {
  const options = { stateOnly: true, lockTimeoutMs: LOCK_TIMEOUT_MS };
  const log = await ThreadLog.open(new RolloutFile(await rolloutOf(given.home, root), options));
  try {
    const source = { memory: given.memory, atTop: true };
    if (ruleEntries(log.view, source).length > 0) await log.transact((view) => ruleEntries(view, source));
    return { output: await handler({ ...given, root, log }), problems: log.damage };
  } finally {
    await log.close();
  }
}

/** An objection in any worktree holds the turn. */
function answerOf(event: HostEvent, outputs: Awaited<ReturnType<Handler>>[]): HookResult['answer'] {
  const [first] = outputs;
  if (first && !('stop' in first))
    return { hookSpecificOutput: { hookEventName: event.hook_event_name, ...withinCap(first) } };
  const stops = outputs.flatMap((output) => (output && 'stop' in output ? output.stop : []));
  const messages = stops.flatMap((stop) => ('systemMessage' in stop ? stop.systemMessage : []));
  return stops.find((stop) => 'decision' in stop) ?? (stops[0] && { systemMessage: messages.join('\n') });
}

async function handle(event: HostEvent, options: HookOptions): Promise<HookResult> {
  const name = event.hook_event_name;
  const handler = handlers.get(name);
  if (!handler) return { problems: [] };
  const home = new Home(options.home);
  const where = new Whereabouts(home, event);
  const project = projectOf(event, options.projectFolder ?? where.folder);
  if (event.tool_name?.startsWith(OWN_TOOLS)) {
    if (project.hasMoved && event.tool_use_id) worktreeOfCall(home, event.tool_use_id).write(project.root);
    return { problems: [] };
  }
  const projectId = new Places(home.path('places')).projectId(project);
  const given = { event, home, where, projectId, memory: new Memory(home, projectId) };
  const [others, elsewhere] = [where.others(project.root), handlersElsewhere.get(name)];
  const results = [await handleIn(project.root, given, handler)];
  if (elsewhere) for (const root of others) results.push(await handleIn(root, given, elsewhere));
  const outputs = results.map(({ output }) => output);
  return { answer: answerOf(event, outputs), problems: results.flatMap(({ problems }) => problems), handled: name };
}

/** Handles one hook event of Codex or Claude Code, on the workspace thread. A fault is reported, and never thrown. */
export async function answerHook(input: unknown, options: HookOptions = {}): Promise<HookResult> {
  let event: HostEvent | undefined;
  try {
    event = parseHostEvent(input);
    return await handle(event, options);
  } catch (error) {
    const problem = messageOf(error);
    // Hosts hide the stderr of a hook that lets them go on, so once in a conversation the user is told as well.
    const isStart = event?.hook_event_name === 'SessionStart';
    return { answer: isStart ? { systemMessage: `Epiphany: ${problem}` } : undefined, problems: [problem] };
  }
}
