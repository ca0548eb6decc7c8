import { dirname } from 'node:path';
import {
  agentsMdFragment,
  flagsOf,
  focusOf,
  type Fragment,
  renderStateUpdate,
  withdrawnFragment,
} from '@epiphany/context/internal';
import type { ThreadView } from '../rollout/replay.js';
import { agentsFileIn } from '../session/instructions.js';
import { readSurroundings } from '../session/surroundings.js';
import { show } from '../state/show.js';
import { contextItemsOf } from './model-items.js';
import type { TurnContext } from './turn-context.js';

/** The AGENTS.md files below `cwd` that govern where the turn has worked, the most general first. */
function nestedInstructions({ visitedFolders, session }: TurnContext): Fragment[] {
  const folders = new Set<string>();
  const below = `${session.workspace.root}/`;
  for (const visited of visitedFolders) {
    for (let folder = visited; folder.startsWith(below); folder = dirname(folder)) folders.add(folder);
  }
  return [...folders].sort().flatMap((folder) => {
    const file = agentsFileIn(folder, session.workspace, (message) => session.warnOnce(message));
    return file ? [{ ...agentsMdFragment([file]), kind: `agents_md:${file.path}` }] : [];
  });
}

/** What the model has yet to be told, and the state's derived flags if that includes the state. */
async function news(
  turn: TurnContext,
  { state, seen, conversation }: ThreadView,
): Promise<{ fragments: Fragment[]; flags?: string[] }> {
  const { session } = turn;
  turn.surroundings ??= await readSurroundings(session);
  // A model that has not seen the state gets the whole block; one that has, only what has changed.
  const shown = state && !seen ? await show(session.workspace, state, { exact: true }) : undefined;
  const standing = [...session.buildInitialContext(shown, turn.surroundings), ...turn.toolInstructions];
  const fragments = [...standing, ...nestedInstructions(turn)].filter(
    ({ kind, text }) => conversation.context.get(kind) !== text,
  );
  for (const [kind, text] of conversation.context) {
    const withdrawn = [...standing, ...turn.brief].some((fragment) => fragment.kind === kind)
      ? undefined
      : withdrawnFragment(kind);
    if (withdrawn && withdrawn.text !== text) fragments.push(withdrawn);
  }
  if (shown) return { fragments, flags: flagsOf(focusOf(shown)) };
  if (!state || !seen) return { fragments };

  // The user may have saved a file just before asking. Within a turn, the thread's own writes are known at once.
  const shownFocus = await show(session.workspace, focusOf(state), { exact: !turn.briefed });
  const update = renderStateUpdate({ seen: seen.state, now: state, shownFocus, toldFlags: seen.flags });
  return update ? { fragments: [...fragments, update], flags: flagsOf(shownFocus) } : { fragments };
}

/**
 * Brings the history up to date before a request, by appending only: first the context that is new, then the
 * input that waits. It does so under the log's lock, so the state that is rendered is the state on record there.
 */
export async function preparePrompt(turn: TurnContext): Promise<void> {
  await turn.session.log.transact(async (view) => {
    const { fragments, flags } = await news(turn, view);
    if (!turn.briefed) fragments.push(...turn.brief);
    turn.briefed = true;
    if (fragments.length === 0 && view.conversation.waiting.length === 0) return [];
    const context = fragments.length > 0 ? contextItemsOf(fragments) : undefined;
    return [{ type: 'prompt', payload: { context, state_flags: flags } }];
  });
}
