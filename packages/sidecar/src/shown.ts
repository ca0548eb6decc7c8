import { Anchors } from '@epiphany/code-intel';
import { EpiphanyStateInstructions } from '@epiphany/context';
import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { show, Workspace } from '@epiphany/thread-state';

// What a hook needs when it has to compare the state with the files.

export const resolved = (root: string, state: State): Promise<State> => new Anchors(root).resolve(state);

export async function blockOf(home: Home, root: string, state: State, conversationId: string): Promise<string> {
  const shown = await show(new Workspace(home, root, () => ({ file: home.path('config.toml') })), state, {
    exact: true,
  });
  return EpiphanyStateInstructions.render(shown, { conversationId }).text;
}
