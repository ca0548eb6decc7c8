import type { ModelAnswer, ModelFailure, ToolSpec } from '@epiphany/model';
import type { ContextItem } from '@epiphany/protocol';
import { estimateTokens, sizeOf, tokensIn } from '@epiphany/rollout';
import type { Loop } from './loop.js';
import { ModelError } from './model-error.js';

/** A shorter message is not what fills a window of unknown size. */
const SHORT_MESSAGE_TOKENS = 1000;
/** A message within this share of a known window's room fits, even if it is all digits. */
const SAFE_SHARE = 1 / 5;
/** The least that every API accepts. */
const TRIAL_OUTPUT_TOKENS = 16;
/** What the real request needs beyond the trial: the state's quotes of the requests, and the start of an answer. */
const SPARE_TOKENS = 1000;

function wantOfRoom({ usage }: ModelAnswer, window: number | undefined): ModelFailure | undefined {
  if (!usage || !window || usage.inputTokens + SPARE_TOKENS <= window) return undefined;
  return { kind: 'overflow', message: `${usage.inputTokens} tokens of ${window} leave no room for an answer.` };
}

/**
 * Before a compaction makes room for a long message, asks whether it would fit with no history at all. If not, the
 * message leaves the history and the turn fails, so the thread is as it was.
 */
export async function refuseOversizedInput(loop: Loop, tools: readonly ToolSpec[]): Promise<void> {
  const { log } = loop;
  const { view } = log;
  const { history, waiting, context } = view.conversation;
  const answered = history.findLastIndex(({ type }) => type !== 'user' && type !== 'context');
  const messages = [...history.slice(answered + 1), ...waiting]
    .filter((item) => item.type === 'user')
    .filter(({ id }) => view.openTurn?.inputIds.includes(id));
  const tokens = sizeOf(messages);
  const sections = [...context].flatMap(([kind, text]) => (kind === 'conversation_summary' ? [] : { kind, text }));
  const standing: ContextItem = { type: 'context', role: 'user', sections };
  const { knownWindow } = loop.model;
  const fixed = estimateTokens(standing) + tokensIn(JSON.stringify(tools));
  const safe = knownWindow ? (knownWindow - fixed) * SAFE_SHARE : SHORT_MESSAGE_TOKENS;
  if (messages.length === 0 || tokens < safe) return;

  const trial = await loop.model.ask([standing, ...messages], { tools, maxOutputTokens: TRIAL_OUTPUT_TOKENS });
  const failure = trial.ok ? wantOfRoom(trial, knownWindow) : trial.error;
  if (failure?.kind !== 'overflow') return;
  await log.append({ type: 'input_refused', payload: { ids: messages.map(({ id }) => id) } });
  const advice =
    'The message does not fit even by itself, so it was left out and the history is kept. Shorten the message, or put it in a file and name that.';
  throw new ModelError({ ...failure, message: `${failure.message} ${advice}` });
}
