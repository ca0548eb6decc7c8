import type { ThreadEvent } from '@epiphany/protocol';
import { itemFor } from './command-lines.js';
import type { Connection } from './connection.js';

/** Tells a client of a thread's event, in Codex's words. */
export function notifyOf(client: Connection, threadId: string, event: ThreadEvent): void {
  switch (event.type) {
    case 'textDelta':
      return client.notify('item/agentMessage/delta', {
        threadId,
        turnId: event.turnId,
        itemId: event.itemId,
        delta: event.delta,
      });
    case 'reasoningDelta':
      return client.notify('item/reasoning/summaryTextDelta', { ...paramsOf(threadId, event), summaryIndex: 0 });
    case 'outputDelta':
      return client.notify('item/commandExecution/outputDelta', paramsOf(threadId, event));
    case 'turnStarted':
      return client.notify('turn/started', paramsOf(threadId, event));
    case 'turnCompleted':
      // Codex's clients would show no `finish`.
      if (event.turn.finish && client.capabilities?.isCodex)
        client.notify('warning', { threadId, message: event.turn.finish.text });
      return client.notify('turn/completed', paramsOf(threadId, event));
    case 'itemStarted':
      return client.notify('item/started', {
        ...paramsOf(threadId, event),
        item: itemFor(client, event.item),
        startedAtMs: Date.now(),
      });
    case 'itemCompleted':
      return client.notify('item/completed', {
        ...paramsOf(threadId, event),
        item: itemFor(client, event.item),
        completedAtMs: Date.now(),
      });
    case 'diffUpdated':
      return client.notify('turn/diff/updated', paramsOf(threadId, event));
    case 'planUpdated':
      return client.notify('turn/plan/updated', paramsOf(threadId, event));
    case 'tokenUsage':
      return client.notify('thread/tokenUsage/updated', paramsOf(threadId, event));
    case 'error':
      return client.notify('error', paramsOf(threadId, event));
    case 'warning':
      return client.notify('warning', paramsOf(threadId, event));
    case 'agentUpdated':
      return client.notify('thread/epiphany/agentUpdated', paramsOf(threadId, event));
    case 'named':
      return client.notify('thread/name/updated', { threadId, threadName: event.name });
    case 'rewound':
      return client.notify('thread/reverted', { threadId });
    case 'restoreProgress':
      return client.notify('thread/epiphany/restoreProgress', paramsOf(threadId, event));
    case 'stateUpdated':
      return client.notify('thread/epiphany/stateUpdated', paramsOf(threadId, event));
    case 'evidenceAppended':
      return client.notify('thread/epiphany/evidenceAppended', paramsOf(threadId, event));
  }
}

function paramsOf<Event extends ThreadEvent>(
  threadId: string,
  event: Event,
): Omit<Event, 'type'> & { threadId: string } {
  const { type: _, ...fields } = event;
  return { threadId, ...fields };
}
