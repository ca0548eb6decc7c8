// A hook runs on every prompt, so it loads what it needs only when it does.
import { realpathSync } from 'node:fs';
import { Memory } from '@epiphany/memory';
import { clip, messageOf } from '@epiphany/protocol';
import { Home, RolloutFile, ThreadLog } from '@epiphany/rollout';
import { knownWorkspaceThread, ruleEntries } from '@epiphany/thread-state';
import { findProject, Places, type Project } from '@epiphany/workspace';
import { handlers, type HookOutput } from './handlers.js';
import { type HostEvent, parseHostEvent } from './host-event.js';
import type { StopAnswer } from './host-finish.js';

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
function projectOf({ cwd }: HostEvent, { projectFolder }: HookOptions): Project {
  const started = findProject(realpathSync.native(projectFolder ?? cwd));
  const now = projectFolder === undefined ? started : findProject(cwd);
  return now.main === started.main ? now : started;
}

async function handle(event: HostEvent, options: HookOptions): Promise<HookResult> {
  const handler = handlers.get(event.hook_event_name);
  if (!handler) return { problems: [] };
  const home = new Home(options.home);
  const project = projectOf(event, options);
  const { root } = project;
  const projectId = new Places(home.path('places')).projectId(project);
  const memory = new Memory(home, projectId);
  const rollout = new RolloutFile(await rolloutOf(home, root), { stateOnly: true, lockTimeoutMs: LOCK_TIMEOUT_MS });
  const log = await ThreadLog.open(rollout);
  try {
    const source = { memory, atTop: true };
    if (ruleEntries(log.view, source).length > 0) await log.transact((view) => ruleEntries(view, source));
    const output = await handler({ event, home, root, projectId, memory, log });
    const answer =
      output &&
      ('stop' in output
        ? output.stop
        : { hookSpecificOutput: { hookEventName: event.hook_event_name, ...withinCap(output) } });
    return { answer, problems: log.damage, handled: event.hook_event_name };
  } finally {
    await log.close();
  }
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
