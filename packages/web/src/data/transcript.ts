import type { ThreadItem, Turn } from '@epiphany/protocol';

export interface Transcript {
  /** Oldest first. */
  turns: Turn[];
  /** Where the page of turns before these starts, if there is one. */
  earlier: string | null;
  /** Items that have started and not completed. */
  openIds: string[];
  /** Why the running turn is asking the model again. */
  retrying?: string;
  /** Says for how long the model's server has been silent. */
  waiting?: string;
}

export const emptyTranscript: Transcript = { turns: [], earlier: null, openIds: [] };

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
  | { type: 'itemStarted' | 'itemCompleted'; turnId: string; item: ThreadItem }
  | ({ type: 'text' | 'reasoning' | 'output' } & Delta)
  | { type: 'waiting'; message: string }
  | { type: 'retry'; turnId: string; reason: string };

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

/** A page that opens in the middle of a stream never saw the item start, so a delta may have to make it. */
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

/** Turns that an event does not touch keep their identity, so that they are not rendered again. */
export function reduceTranscript(transcript: Transcript, event: TranscriptEvent): Transcript {
  const { turns, openIds } = transcript;
  const open = (id: string): string[] => (openIds.includes(id) ? openIds : [...openIds, id]);
  switch (event.type) {
    case 'latestPage':
      return { turns: event.page.data.toReversed(), earlier: event.page.nextCursor, openIds: [] };
    case 'earlierPage': {
      const known = new Set(turns.map(({ id }) => id));
      const older = event.page.data.filter(({ id }) => !known.has(id)).toReversed();
      return { ...transcript, turns: [...older, ...turns], earlier: event.page.nextCursor };
    }
    case 'turn': {
      const items = turns.findLast(({ id }) => id === event.turn.id)?.items ?? event.turn.items;
      return { earlier: transcript.earlier, turns: upsert(turns, { ...event.turn, items }), openIds: [] };
    }
    case 'itemStarted':
    case 'itemCompleted': {
      const { id } = event.item;
      const stillOpen = event.type === 'itemStarted' ? open(id) : openIds.filter((other) => other !== id);
      return withItems({ ...transcript, openIds: stillOpen }, event.turnId, (items) => upsert(items, event.item));
    }
    case 'text':
    case 'reasoning':
    case 'output':
      return withItems({ ...transcript, openIds: open(event.itemId) }, event.turnId, (items) => {
        const before = items.findLast(({ id }) => id === event.itemId);
        const item = extend(before, event);
        return item ? upsert(items, item) : items;
      });
    case 'waiting':
      return { ...transcript, waiting: event.message };
    case 'retry': {
      const isVoid = ({ type, id }: ThreadItem): boolean => type !== 'commandExecution' && openIds.includes(id);
      const kept = withItems(transcript, event.turnId, (items) => items.filter((item) => !isVoid(item)));
      return { ...kept, retrying: event.reason };
    }
  }
}
