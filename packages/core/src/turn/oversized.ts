import type { ToolSpec } from '@epiphany/model';
import type { ContextItem } from '@epiphany/protocol/internal';
import { estimateTokens } from '../rollout/conversation.js';
import { ModelError } from './model-error.js';
import { ask } from './sample.js';
import type { TurnContext } from './turn-context.js';

/** A shorter message is not what fills a window of any size. */
const SHORT_MESSAGE_TOKENS = 1000;
/** The least that every API accepts. */
const TRIAL_OUTPUT_TOKENS = 16;

/**
 * Before a compaction makes room for a long message, asks whether it would fit with no history at all. If not, the
 * message leaves the history and the turn fails, so the thread is as it was.
 */
export async function refuseOversizedInput(turn: TurnContext, tools: readonly ToolSpec[]): Promise<void> {
  const { log, view } = turn.session;
  const { history, waiting, context } = view.conversation;
  const answered = history.findLastIndex(({ type }) => type !== 'user' && type !== 'context');
  const messages = [...history.slice(answered + 1), ...waiting]
    .filter((item) => item.type === 'user')
    .filter(({ id }) => view.openTurn?.inputIds.includes(id));
  const tokens = messages.reduce((sum, message) => sum + estimateTokens(message), 0);
  if (tokens < Math.max(SHORT_MESSAGE_TOKENS, (turn.knownWindow ?? 0) / 4)) return;

  const sections = [...context].flatMap(([kind, text]) => (kind === 'conversation_summary' ? [] : { kind, text }));
  const standing: ContextItem = { type: 'context', role: 'user', sections };
  const trial = await ask(turn, [standing, ...messages], { tools, maxOutputTokens: TRIAL_OUTPUT_TOKENS });
  if (trial.ok || trial.error.kind !== 'overflow') return;
  await log.append({ type: 'input_refused', payload: { ids: messages.map(({ id }) => id) } });
  const advice =
    'The message does not fit even by itself, so it was left out and the history is kept. Shorten the message, or put it in a file and name that.';
  throw new ModelError({ ...trial.error, message: `${trial.error.message} ${advice}` });
}
