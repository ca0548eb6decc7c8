import type { HistoryItem, ToolCall, ToolOutput } from '@epiphany/protocol';

export type Exchange = [ToolCall, ToolOutput];

/** Each call that has an output, with that output. Some servers reuse ids, so an output answers the latest call with its id. */
export function exchangesIn(history: readonly HistoryItem[]): Exchange[] {
  const calls = new Map<string, ToolCall>();
  return history.flatMap((item): Exchange[] => {
    if (item.type === 'tool_call') calls.set(item.call_id, item);
    if (item.type !== 'tool_output') return [];
    const call = calls.get(item.call_id);
    return call ? [[call, item]] : [];
  });
}
