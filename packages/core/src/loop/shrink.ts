import { replacedOutputLine } from '@epiphany/context';
import type { HistoryItem, Payload, UserItem } from '@epiphany/protocol';
import { estimateTokens, type Exchange, exchangesIn, sizeOf, textIdOf, tokensIn } from '@epiphany/rollout';

// What a shorter history keeps.

const MAX_KEPT_CALLS = 10;
/** A shorter output would save too little for what the model loses. */
const MIN_REPLACED_TOKENS = 150;

/** The latest that fit the budget, the latest first. One too long to fit does not cost the ones before it their place. */
function latest<T>(all: readonly T[], budget: number, tokensOf: (one: T) => number): T[] {
  let room = budget;
  return all.toReversed().filter((one) => {
    const tokens = tokensOf(one);
    if (tokens > room) return false;
    room -= tokens;
    return true;
  });
}

export const latestMessages = (messages: readonly UserItem[], budget: number): UserItem[] =>
  latest(messages, budget, estimateTokens);

/** The calls that stay word for word, with their outputs, each counted back from the latest. */
export function latestCalls(history: readonly HistoryItem[], budget: number): number[] {
  const exchanges = exchangesIn(history).slice(-MAX_KEPT_CALLS);
  return latest<Exchange>(exchanges, budget, sizeOf).map((kept) => exchanges.length - 1 - exchanges.indexOf(kept));
}

/** A line for each long output that the model has read, but for the latest ones, and how many tokens that frees. */
export function oldOutputs(
  history: readonly HistoryItem[],
  budget: number,
): Payload<'outputs_replaced'> & { freed: number } {
  const spared = new Set(latestCalls(history, budget));
  const spoke = history.findLastIndex(({ type }) => type === 'tool_call' || type === 'assistant');
  const unread = new Set(history.slice(spoke + 1));
  const exchanges = exchangesIn(history);
  const old = exchanges
    .map(([, output]) => output)
    .filter((output, index) => !spared.has(exchanges.length - 1 - index) && !unread.has(output))
    // An image cannot be recalled.
    .filter(({ output, images }) => !images?.length && tokensIn(output) >= MIN_REPLACED_TOKENS);
  const outputs = old.map(({ call_id, output }) => {
    const id = textIdOf(output);
    return { call_id, id, line: replacedOutputLine(output, id) };
  });
  return { outputs, freed: outputs.reduce((sum, { line }) => sum - tokensIn(line), sizeOf(old)) };
}
