import { Anchors } from '@epiphany/code-intel';
import { EpiphanyStateInstructions } from '@epiphany/context';
import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { mapAnchoredRecords } from '@epiphany/protocol/internal';
import { anchoredAt } from '@epiphany/state/internal';
import { show } from '../state/show.js';
import type { Home } from '../store/home.js';
import { Workspace } from '../workspace/workspace.js';

// What a hook needs when it has to compare the state with the files.

/** The state with the freshness of only the records that are anchored in these paths. The rest would each cost a file. */
export function shownAt(root: string, state: State, paths: readonly string[]): Promise<State> {
  const isThere = anchoredAt(paths);
  return new Anchors(root).resolve(
    mapAnchoredRecords(state, (record) => (isThere(record) ? record : { ...record, code_refs: undefined })),
  );
}

export async function blockOf(home: Home, root: string, state: State, conversationId: string): Promise<string> {
  const shown = await show(new Workspace(home, root, () => ({ file: home.path('config.toml') })), state, {
    exact: true,
  });
  return EpiphanyStateInstructions.render(shown, { conversationId }).text;
}
