import type { HistoryItem } from '@epiphany/protocol';

/**
 * The version of a file that the model knows, and the first line of it that it has not been shown. It comes from the
 * history, so it survives a restart, and goes with a rewind or a compaction.
 */
export function knownFile(history: readonly HistoryItem[], path: string): { readVersion?: string; unread?: number } {
  const asked = history.findLastIndex(({ type }) => type === 'tool_call');
  let readVersion: string | undefined;
  /** The reads that add up to what it knows, while that is not the whole. */
  let parts: { first: number; last: number; total: number }[] | undefined;
  for (const [index, item] of history.entries()) {
    if (item.type !== 'tool_output' || item.file?.path !== path) continue;
    const { version, from, lines } = item.file;
    // The model made its last calls before it saw what they read.
    if ((lines && index > asked) || (from && from !== readVersion)) continue;
    if (lines) parts = version === readVersion ? parts && [...parts, lines] : [lines];
    // An edit moves the lines, so that the parts no longer add up with later ones.
    else parts = from && parts && firstUnread(parts) ? [] : undefined;
    readVersion = version;
  }
  return { readVersion, unread: parts && firstUnread(parts) };
}

function firstUnread(parts: readonly { first: number; last: number; total: number }[]): number | undefined {
  const next = parts
    .toSorted((a, b) => a.first - b.first)
    .reduce((line, { first, last }) => (first <= line ? Math.max(line, last + 1) : line), 1);
  return parts.some(({ total }) => next > total) ? undefined : next;
}
