import { userCommandFragment } from '@epiphany/context/internal';
import { Terminal } from '../tools/terminal.js';
import { contextItemOf } from './model-items.js';
import { preparePrompt } from './prompt.js';
import type { TurnContext } from './turn-context.js';

/** A turn with no request to the model: the user's own command, which the sandbox is not there to hold back. */
export async function runUserCommand(turn: TurnContext, command: string): Promise<void> {
  const { session } = turn;
  await preparePrompt(turn);
  const result = await new Terminal(turn, command, session.workspace.root).start(
    { policy: { type: 'dangerFullAccess' } },
    { waitMs: Number.POSITIVE_INFINITY, maxTokens: undefined },
  );
  await session.log.append({ type: 'history', payload: contextItemOf(userCommandFragment(result)) });
  turn.signal.throwIfAborted();
}
