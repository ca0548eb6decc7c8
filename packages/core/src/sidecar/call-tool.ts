import { EpiphanyError, type SandboxPolicy } from '@epiphany/protocol';
import { sandboxStatus } from '@epiphany/sandbox';
import { sandboxPolicyOf } from '../config/settings.js';
import type { Harness } from '../harness.js';
import type { Sight } from '../state/entries.js';
import type { StateTool } from '../tools/state-tools.js';
import { workspaceThreadId } from '../workspace/workspace-thread.js';
import { followMap } from './follow-map.js';

/** A host runs its MCP servers outside its own sandbox, so ours is the only one, even if the config lifts it for our agent. */
async function sandboxForHost({ config: file }: Harness): Promise<SandboxPolicy> {
  const config = file.load();
  const status = await sandboxStatus();
  if (status.available) {
    return sandboxPolicyOf(config, config.sandbox_mode === 'read-only' ? 'read-only' : 'workspace-write');
  }
  if (config.allow_unsandboxed_checks) return { type: 'dangerFullAccess' };
  throw new EpiphanyError(
    'notApproved',
    `The check did not run: there is no sandbox here (${status.reason}). The user can allow unconfined checks with allow_unsandboxed_checks = true in ${file.path}.`,
  );
}

/** Readies the workspace thread for another agent's tools, and starts to index in the background. */
export async function prepareForHost(harness: Harness, cwd: string, sight: Sight): Promise<void> {
  const session = await harness.loadThread(await workspaceThreadId(harness, cwd));
  void session.workspace.index.warm();
  await followMap(session).finally(() => (sight.state = session.view.state));
}

/** Runs one of the state tools for another agent, on the workspace thread of the worktree that `cwd` is in. */
export async function callToolForHost(
  harness: Harness,
  cwd: string,
  { tool, args, signal, sight }: { tool: StateTool; args: unknown; signal: AbortSignal; sight: Sight },
): Promise<string> {
  const session = await harness.loadThread(await workspaceThreadId(harness, cwd));
  await session.log.catchUp();
  // The host edits without telling this process, and the watcher may not have heard of it yet.
  session.workspace.wrote();
  // It says what is hidden, so nothing is read while it is broken.
  session.reloadConfig();
  const stopped = AbortSignal.any([signal, session.commands.signal]);
  const context =
    tool.effect === 'runsCommands' ? { sandbox: await sandboxForHost(harness), signal: stopped } : { sight };
  return session.masks.mask(await tool.run(session, args, context));
}
