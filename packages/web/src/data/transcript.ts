import type { ThreadItem, Turn } from '@epiphany/protocol';

export interface Transcript {
  /** Oldest first. */
  turns: Turn[];
  /** Where the page of turns before these starts, if there is one. */
  earlier: string | null;
  /** Why the running turn is asking the model again. */
  retrying?: string;
  /** Says for how long the model's server has been silent. */
  waiting?: string;
}

export const emptyTranscript: Transcript = { turns: [], earlier: null };

/** Newest first, as the server lists them. */
interface Page {
  data: Turn[];
  nextCursor: string | null;
}

interface Delta {
  turnId: string;
  itemId: string;
  delta: string;
  summaryIndex?: number;
}

export type TranscriptEvent =
  | { type: 'latestPage' | 'earlierPage'; page: Page }
  | { type: 'turn'; turn: Turn }
  | { type: 'item'; turnId: string; item: ThreadItem }
  | ({ type: 'text' | 'reasoning' | 'output' } & Delta)
  | { type: 'waiting'; message: string }
  | { type: 'retry'; turnId: string; reason: string; voidItemIds: string[] }
  | { type: 'serverGone' };

/** Only the end of a running command's output is kept. Its completed item brings the server's own cut. */
const MAX_LIVE_OUTPUT = 32_000;

function upsert<T extends { id: string }>(list: T[], entry: T): T[] {
  const index = list.findLastIndex(({ id }) => id === entry.id);
  return index < 0 ? [...list, entry] : list.with(index, entry);
}

function withItems(transcript: Transcript, turnId: string, change: (items: ThreadItem[]) => ThreadItem[]): Transcript {
  const turn = transcript.turns.findLast(({ id }) => id === turnId);
  if (!turn) return transcript;
  return {
    ...transcript,
    retrying: undefined,
    waiting: undefined,
    turns: upsert(transcript.turns, { ...turn, items: change(turn.items) }),
  };
}

/** A delta that is handed over before the page of turns finds no item, and makes it. */
function extend(item: ThreadItem | undefined, event: { type: string } & Delta): ThreadItem | undefined {
  const { type, itemId: id, delta, summaryIndex = 0 } = event;
  if (type === 'text')
    return { type: 'agentMessage', id, text: (item?.type === 'agentMessage' ? item.text : '') + delta };
  if (type === 'reasoning') {
    const summary = item?.type === 'reasoning' ? [...item.summary] : [];
    summary[summaryIndex] = (summary[summaryIndex] ?? '') + delta;
    return { type: 'reasoning', id, summary, content: [] };
  }
  if (item?.type !== 'commandExecution') return undefined;
  return { ...item, aggregatedOutput: ((item.aggregatedOutput ?? '') + delta).slice(-MAX_LIVE_OUTPUT) };
}

const isUnfinishedCompaction = (item: ThreadItem): boolean =>
  item.type === 'contextCompaction' && item.running === true;

/** As a turn reads once the process that ran it has gone. */
function orphaned(turn: Turn): Turn {
  const items = turn.items
    .filter((item) => !isUnfinishedCompaction(item))
    .map(
      (item): ThreadItem =>
        'status' in item && item.status === 'inProgress' ? { ...item, status: 'failed', stopped: true } : item,
    );
  return { ...turn, items, status: turn.status === 'inProgress' ? 'interrupted' : turn.status };
}

/** Turns that an event does not touch keep their identity, so that they are not rendered again. */
export function reduceTranscript(transcript: Transcript, event: TranscriptEvent): Transcript {
  const { turns } = transcript;
  switch (event.type) {
    case 'latestPage':
      return { turns: event.page.data.toReversed(), earlier: event.page.nextCursor };
    case 'earlierPage': {
      const known = new Set(turns.map(({ id }) => id));
      const older = event.page.data.filter(({ id }) => !known.has(id)).toReversed();
      return { ...transcript, turns: [...older, ...turns], earlier: event.page.nextCursor };
    }
    case 'turn': {
      const items = turns.findLast(({ id }) => id === event.turn.id)?.items ?? event.turn.items;
      const kept = items.filter((item) => !isUnfinishedCompaction(item));
      return { earlier: transcript.earlier, turns: upsert(turns, { ...event.turn, items: kept }) };
    }
    case 'serverGone':
      return { earlier: transcript.earlier, turns: turns.map(orphaned) };
    case 'item':
      return withItems(transcript, event.turnId, (items) => upsert(items, event.item));
    case 'text':
    case 'reasoning':
    case 'output':
      return withItems(transcript, event.turnId, (items) => {
        const before = items.findLast(({ id }) => id === event.itemId);
        const item = extend(before, event);
        return item ? upsert(items, item) : items;
      });
    case 'waiting':
      return { ...transcript, waiting: event.message };
    case 'retry': {
      const kept = withItems(transcript, event.turnId, (items) =>
        items.filter(({ id }) => !event.voidItemIds.includes(id)),
      );
      return { ...kept, retrying: event.reason };
    }
  }
}
