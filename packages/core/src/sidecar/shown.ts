import { Anchors } from '@epiphany/code-intel';
import { EpiphanyStateInstructions } from '@epiphany/context';
import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { show } from '../state/show.js';
import type { Home } from '../store/home.js';
import { Workspace } from '../workspace/workspace.js';

// What a hook needs when it has to compare the state with the files.

export const resolveRefs = (root: string, state: State): Promise<State> => new Anchors(root).resolve(state);

export async function blockOf(home: Home, root: string, state: State, conversationId: string): Promise<string> {
  const shown = await show(new Workspace(home, root), state, { exact: true });
  return EpiphanyStateInstructions.render(shown, { conversationId }).text;
}
