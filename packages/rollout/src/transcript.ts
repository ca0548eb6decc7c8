import {
  type CommandItem,
  type Payload,
  type RolloutEntry,
  type RolloutRecord,
  startedCommand,
  type ThreadItem,
  type Turn,
} from '@epiphany/protocol';

export const unixSeconds = (timestamp: string): number => Math.floor(Date.parse(timestamp) / 1000) || 0;

/** The item that a record shows to clients, if any. A message is stored once, for the model and for them. */
export function itemOf(record: RolloutEntry): ThreadItem | undefined {
  switch (record.type) {
    case 'item':
      return record.payload;
    case 'command_started':
      return startedCommand(record.payload);
    case 'command_ended':
      return record.payload.item;
    case 'turn_started':
    case 'steer': {
      const { input } = record.payload;
      return input && { type: 'userMessage', id: input.id, clientId: input.client_id ?? null, content: input.content };
    }
    case 'history': {
      const item = record.payload;
      if (item.type === 'assistant' && item.id)
        return { type: 'agentMessage', id: item.id, text: item.text, ...(item.stopped && { stopped: true }) };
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
  { status, error, finish }: Payload<'turn_completed'>,
): Omit<Turn, 'id' | 'items' | 'startedAt'> {
  const durationMs = Date.parse(endedAt) - Date.parse(startedAt) || 0;
  return { status, error: error ?? null, completedAt: unixSeconds(endedAt), durationMs, ...(finish && { finish }) };
}

/** A command that went with the process that ran it. */
export const stoppedCommand = (item: CommandItem): CommandItem => ({ ...item, status: 'failed', stopped: true });

/**
 * The turns of a history that has no branches, with their items in the order in which they began. One with no end was
 * interrupted, unless it is the last and `running`. A command with no end was stopped, unless a process has `claimed` the thread.
 */
export function turnsOf(records: readonly RolloutRecord[], running: boolean, claimed = running): Turn[] {
  const turns: Turn[] = [];
  const commands = new Map<string, { item: CommandItem; among: ThreadItem[] }>();
  const replace = (id: string, item: ThreadItem): void => {
    const started = commands.get(id);
    started?.among.splice(started.among.lastIndexOf(started.item), 1, item);
    commands.delete(id);
  };
  let placed: Payload<'item_placed'> | undefined;
  let startedAt = '';
  for (const record of records) {
    if (record.type === 'turn_started') {
      startedAt = record.timestamp;
      turns.push(startedTurn(record.payload.turn_id, startedAt));
    }
    const turn = turns.at(-1);
    if (!turn) continue;
    if (record.type === 'item_placed') placed = record.payload;
    if (record.type === 'turn_completed') Object.assign(turn, ending(startedAt, record.timestamp, record.payload));
    const item = itemOf(record);
    if (!item) continue;
    if (commands.has(item.id) || record.type === 'command_ended') {
      replace(item.id, item);
      continue;
    }
    insertItem(turn.items, item, placed?.id === item.id ? placed.before : undefined);
    if (record.type === 'command_started' && item.type === 'commandExecution')
      commands.set(item.id, { item, among: turn.items });
  }
  if (!claimed) for (const [id, { item }] of commands) replace(id, stoppedCommand(item));
  for (const turn of running ? turns.slice(0, -1) : turns)
    if (turn.status === 'inProgress') turn.status = 'interrupted';
  return turns;
}

/** Puts an item before the one with that id, or else last. */
export function insertItem(items: ThreadItem[], item: ThreadItem, beforeId: string | undefined): void {
  const at = beforeId === undefined ? -1 : items.findLastIndex(({ id }) => id === beforeId);
  items.splice(at < 0 ? items.length : at, 0, item);
}
