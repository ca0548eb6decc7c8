import type { Payload, RolloutRecord, ThreadItem, Turn } from '@epiphany/protocol';

export const unixSeconds = (timestamp: string): number => Math.floor(Date.parse(timestamp) / 1000) || 0;

/** The item that a record shows to clients, if any. A message is stored once, for the model and for them. */
export function itemOf(record: RolloutRecord): ThreadItem | undefined {
  switch (record.type) {
    case 'item':
      return record.payload;
    case 'turn_started':
    case 'steer': {
      const { input } = record.payload;
      return input && { type: 'userMessage', id: input.id, clientId: input.client_id ?? null, content: input.content };
    }
    case 'history': {
      const item = record.payload;
      if (item.type === 'assistant' && item.id) return { type: 'agentMessage', id: item.id, text: item.text };
      if (item.type === 'reasoning' && item.id)
        return { type: 'reasoning', id: item.id, summary: item.summary, content: [] };
      return undefined;
    }
    default:
      return undefined;
  }
}

export function startedTurn(id: string, startedAt: string): Turn {
  const times = { startedAt: unixSeconds(startedAt), completedAt: null, durationMs: null };
  return { id, items: [], status: 'inProgress', error: null, ...times };
}

export function ending(
  startedAt: string,
  endedAt: string,
  { status, error }: Payload<'turn_completed'>,
): Omit<Turn, 'id' | 'items' | 'startedAt'> {
  const durationMs = Date.parse(endedAt) - Date.parse(startedAt) || 0;
  return { status, error: error ?? null, completedAt: unixSeconds(endedAt), durationMs };
}

/** The turns of a history that has no branches. One with no end was interrupted, unless it is the last and `running`. */
export function turnsOf(records: readonly RolloutRecord[], running: boolean): Turn[] {
  const turns: Turn[] = [];
  let startedAt = '';
  for (const record of records) {
    if (record.type === 'turn_started') {
      startedAt = record.timestamp;
      turns.push(startedTurn(record.payload.turn_id, startedAt));
    }
    const turn = turns.at(-1);
    if (!turn) continue;
    const item = itemOf(record);
    if (item) turn.items.push(item);
    if (record.type === 'turn_completed') Object.assign(turn, ending(startedAt, record.timestamp, record.payload));
  }
  for (const turn of running ? turns.slice(0, -1) : turns)
    if (turn.status === 'inProgress') turn.status = 'interrupted';
  return turns;
}
