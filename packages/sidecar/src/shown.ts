import { EpiphanyStateInstructions } from '@epiphany/context';
import type { CommandRun, EpiphanyThreadState as State } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { readParts } from '@epiphany/sandbox';
import { backgroundOf, ModelPaths, Project, show, Workspace } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import type { HookContext } from './hook-context.js';

// What a hook needs when it has to compare the state with the files.

export const workspaceOf = (home: Home, root: string): Workspace =>
  new Workspace(home, root, () => ({ file: home.path('config.toml') }));

/** A host has written, or is about to run this command. We cannot see what that does to ignored files. */
export async function noteWrite(home: Home, root: string, run?: CommandRun): Promise<void> {
  if (!run || !(await readParts(run.command, run.cwd)).seemsToOnlyRead) await workspaceOf(home, root).content.wrote();
}

/** Without its threads, which a hook never searches. */
export const projectOf = (home: Home, root: string): Project => new Project(home, workspaceOf(home, root), () => []);

export async function blockOf({ event, home, root, log }: HookContext, state: State): Promise<string> {
  const project = projectOf(home, root);
  // A subagent has a task of its own, and none of the user's requests.
  const conversationId = event.agent_id ?? event.session_id;
  const isNew =
    !event.agent_id && !state.ledger?.requests?.some(({ conversation_id }) => conversation_id === conversationId);
  const [shown, background] = await Promise.all([
    show(project.workspace, state),
    backgroundOf(project, { isNew, path: log.rollout.path, cwd: realPath(event.cwd) }),
  ]);
  const paths = new ModelPaths(root, realPath(event.cwd));
  return EpiphanyStateInstructions.render(paths.shown(shown), { conversationId, background }).text;
}
