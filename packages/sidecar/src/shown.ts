import { Anchors } from '@epiphany/code-intel';
import { EpiphanyStateInstructions } from '@epiphany/context';
import type { CommandRun, EpiphanyThreadState as State } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { readParts } from '@epiphany/sandbox';
import { show, Workspace } from '@epiphany/thread-state';

// What a hook needs when it has to compare the state with the files.

export const resolved = (root: string, state: State): Promise<State> => new Anchors(root).resolve(state);

export const workspaceOf = (home: Home, root: string): Workspace =>
  new Workspace(home, root, () => ({ file: home.path('config.toml') }));

/** A host has written, or is about to run this command. We cannot see what that does to ignored files. */
export async function noteWrite(home: Home, root: string, run?: CommandRun): Promise<void> {
  if (!run || !(await readParts(run.command, run.cwd)).seemsToOnlyRead) await workspaceOf(home, root).content.wrote();
}

export async function blockOf(home: Home, root: string, state: State, conversationId: string): Promise<string> {
  const shown = await show(workspaceOf(home, root), state, { exact: true });
  return EpiphanyStateInstructions.render(shown, { conversationId }).text;
}
