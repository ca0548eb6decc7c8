import { summaryRequestFragment } from '@epiphany/context';
import { clip, contextItemOf, type HistoryItem, type RolloutEntry, type ToolSpec } from '@epiphany/protocol';
import { bytesOfTokens, estimateTokens, sizeOf, tokensIn } from '@epiphany/rollout';
import type { Loop } from './loop.js';
import { ModelError } from './model-error.js';
import { answerText } from './model-items.js';
import { usageEntry } from './sample.js';

const MAX_SUMMARY_TOKENS = 4000;
/** A summary this short is never taken for an echo, however short the history. */
const SHORT_SUMMARY_TOKENS = 300;
const MAX_ATTEMPTS = 4;

/** About half of the history: its latest part, with long texts clipped. */
function halve(history: readonly HistoryItem[]): HistoryItem[] {
  let room = sizeOf(history) / 2;
  const length = bytesOfTokens(room / 4) + 1;
  const clipped = history.map((item): HistoryItem => {
    if (item.type === 'tool_output') return { ...item, output: clip(item.output, length), images: undefined };
    return item.type === 'assistant' ? { ...item, text: clip(item.text, length) } : item;
  });
  const lastLeftOut = clipped.findLastIndex((item) => {
    room -= estimateTokens(item);
    return room < 0;
  });
  return clipped.slice(lastLeftOut + 1);
}

/** With no model: the summary before this one, and the latest tool calls. */
export function outline(history: readonly HistoryItem[], length: number): string | undefined {
  const sections = history.flatMap((item) => (item.type === 'context' ? item.sections : []));
  const earlier = sections
    .find(({ kind }) => kind === 'conversation_summary')
    ?.text.split('\n')
    .slice(3, -1)
    .join('\n');
  const calls = history.filter((item) => item.type === 'tool_call').slice(-10);
  const parts = [
    calls.length > 0 &&
      `The latest tool calls:\n${calls.map(({ name, input }) => `- ${name} ${clip(input, 100)}`).join('\n')}`,
    earlier && `From an earlier compaction:\n${earlier}`,
  ].filter(Boolean);
  return parts.length > 0 ? clip(parts.join('\n\n'), length) : undefined;
}

/**
 * A summary that is always much smaller than the history: the model's if it gives a usable one, and else an outline.
 * It fails only if the model cannot be reached at all, when dropping the history would gain nothing.
 * The first request has the turn's tools, and so the prefix that is cached. They go if they are in the way.
 */
export async function summarise(
  loop: Loop,
  history: readonly HistoryItem[],
  turnTools: readonly ToolSpec[],
): Promise<{ text: string | undefined; entries: RolloutEntry[] }> {
  const longest = Math.max(SHORT_SUMMARY_TOKENS, sizeOf(history) / 2);
  const length = (): number => bytesOfTokens(Math.min(MAX_SUMMARY_TOKENS, loop.model.window / 10));
  const entries: RolloutEntry[] = [];
  let [input, tools] = [history, turnTools];
  for (let attempt = 1; attempt <= MAX_ATTEMPTS && input.length > 0; attempt++) {
    const result = await loop.model.ask([...input, contextItemOf(summaryRequestFragment(loop.focus))], {
      tools,
      noCalls: true,
    });
    if (result.ok && result.usage) entries.push(usageEntry(result.usage));
    // Not every server turns calls off, and what comes with a call only announces it.
    const inTheWay = result.ok
      ? result.items.some(({ type }) => type === 'tool_call')
      : result.error.kind === 'overflow';
    if (inTheWay && tools.length > 0) {
      tools = [];
      continue;
    }
    if (result.ok) {
      const text = answerText(result.items).trim();
      const usable = text !== '' && tokensIn(text) <= longest;
      return { text: usable ? clip(text, length()) : outline(history, length()), entries };
    }
    if (result.error.kind === 'badRequest') break;
    if (result.error.kind !== 'overflow') throw new ModelError(result.error);
    input = halve(input);
  }
  return { text: outline(history, length()), entries };
}
