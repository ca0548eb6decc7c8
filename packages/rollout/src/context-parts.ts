import type { HistoryItem } from '@epiphany/protocol';
import { type Conversation, estimateTokens, tokensIn } from './conversation.js';

export type ContextPart = 'system' | 'instructions' | 'state' | 'summary' | 'messages' | 'calls';

/** The kinds of context that a compaction drops, and the request after it sends again. */
const STANDING = /^(agents_md|epiphany_state$|environment_context$|collaboration_mode$|(?!review)\w+_instructions$)/;

function partOf(kind: string): ContextPart {
  if (kind.startsWith('epiphany_')) return 'state';
  if (kind === 'conversation_summary') return 'summary';
  return STANDING.test(kind) ? 'instructions' : 'messages';
}

function sharesOf(item: HistoryItem): [ContextPart, number][] {
  if (item.type === 'context') return item.sections.map(({ kind, text }) => [partOf(kind), tokensIn(text)]);
  return [[item.type === 'tool_call' || item.type === 'tool_output' ? 'calls' : 'messages', estimateTokens(item)]];
}

const returning = ({ formerKinds, context }: Conversation): [ContextPart, number][] =>
  [...formerKinds].flatMap(([kind, tokens]) =>
    STANDING.test(kind) && !context.has(kind) ? [[partOf(kind), tokens]] : [],
  );

/** The size of the next request. After a compaction that is more than the history, which no provider has counted yet. */
export function contextSize(conversation: Conversation): number {
  const { counted, tokens, overhead = 0 } = conversation;
  return counted ? tokens : returning(conversation).reduce((sum, [, more]) => sum + more, tokens + overhead);
}

/** What the next request is made of, in tokens. The parts are estimates, scaled so that they add up to `contextSize`. */
export function contextParts(conversation: Conversation): Record<ContextPart, number> {
  const { history, counted, overhead = 0 } = conversation;
  const size = contextSize(conversation);
  const shares = [...history.flatMap(sharesOf), ...(counted ? [] : returning(conversation))];
  const estimated = shares.reduce((sum, [, tokens]) => sum + tokens, 0);
  const scale = Math.max(0, size - overhead) / Math.max(1, estimated);
  const sumOf = (wanted: ContextPart): number =>
    Math.floor(scale * shares.reduce((sum, [part, tokens]) => (part === wanted ? sum + tokens : sum), 0));
  const parts = {
    instructions: sumOf('instructions'),
    state: sumOf('state'),
    summary: sumOf('summary'),
    messages: sumOf('messages'),
    calls: sumOf('calls'),
  };
  return { system: Object.values(parts).reduce((rest, tokens) => rest - tokens, size), ...parts };
}
