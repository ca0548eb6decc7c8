import { type AppServerClient, isDisconnection, type Thread } from '@epiphany/app-server-protocol';
import { type EpiphanyThreadState, messageOf, type TokenUsage } from '@epiphany/protocol';
import type { RunningCheck } from './scope.js';
import type { TranscriptEvent } from './transcript.js';

const TURNS_PER_PAGE = 20;

/** All that is known of a thread, but for its transcript. */
export interface ThreadFacts {
  thread?: Thread;
  state?: EpiphanyThreadState;
  held?: boolean;
  runningChecks?: RunningCheck[];
  /** What it has been named since it was loaded. */
  name?: string;
  usage?: TokenUsage;
  /** What each specialist last began to do, by its id. */
  activities?: Record<string, string>;
  /** Why it could not be opened. */
  error?: string;
}

export const listTurns = (client: AppServerClient, threadId: string, cursor?: string | null) =>
  client.request('thread/turns/list', {
    threadId,
    cursor,
    limit: TURNS_PER_PAGE,
    sortDirection: 'desc',
    itemsView: 'full',
  });

/** Loads a thread and reports each change to it, without taking its lock. Returns the function that stops. */
export function followThread(
  client: AppServerClient,
  threadId: string,
  onFacts: (facts: ThreadFacts) => void,
  onTranscript: (event: TranscriptEvent) => void,
): () => void {
  let stopped = false;
  let activities: Record<string, string> = {};
  const load = async (): Promise<void> => {
    try {
      const { thread, held, runningChecks } = await client.request('thread/epiphany/follow', { threadId });
      if (stopped) return;
      onFacts({ state: thread.epiphanyState, held, runningChecks });
      const page = await listTurns(client, threadId);
      if (stopped) return;
      onTranscript({ type: 'latestPage', page });
      onFacts({ thread, name: undefined, error: undefined });
    } catch (error) {
      if (!stopped && !isDisconnection(error)) onFacts({ error: messageOf(error) });
    }
  };
  const on: AppServerClient['on'] = (method, listener) =>
    client.on(method, (params) => {
      const about: object = params;
      if (!('threadId' in about && about.threadId) || about.threadId === threadId) listener(params);
    });

  const stops = [
    on('thread/epiphany/stateUpdated', ({ epiphanyState }) => onFacts({ state: epiphanyState ?? undefined })),
    // A process that was killed has written no end to its turn.
    on('thread/epiphany/heldChanged', () => void load()),
    on('thread/epiphany/checksChanged', ({ runningChecks }) => onFacts({ runningChecks })),
    on('thread/name/updated', ({ threadName }) => onFacts({ name: threadName })),
    on('thread/closed', () => void load()),
    on('thread/tokenUsage/updated', ({ tokenUsage }) => onFacts({ usage: tokenUsage })),
    on('thread/epiphany/agentUpdated', ({ agent, activity }) => {
      if (!activity) return;
      activities = { ...activities, [agent.id]: activity };
      onFacts({ activities });
    }),
    on('warning', ({ message, silentSeconds }) => {
      if (silentSeconds !== undefined) onTranscript({ type: 'waiting', message });
    }),
    on('thread/reverted', () => void load()),
    on('turn/started', ({ turn }) => onTranscript({ type: 'turn', turn })),
    on('turn/completed', ({ turn }) => onTranscript({ type: 'turn', turn })),
    on('item/started', (params) => onTranscript({ type: 'item', ...params })),
    on('item/completed', (params) => onTranscript({ type: 'item', ...params })),
    on('item/agentMessage/delta', (params) => onTranscript({ type: 'text', ...params })),
    on('item/reasoning/summaryTextDelta', (params) => onTranscript({ type: 'reasoning', ...params })),
    on('item/commandExecution/outputDelta', (params) => onTranscript({ type: 'output', ...params })),
    on('error', ({ turnId, error, willRetry, voidItemIds = [] }) => {
      if (willRetry) onTranscript({ type: 'retry', turnId, reason: error.message, voidItemIds });
    }),
  ];
  void load();

  return () => {
    stopped = true;
    for (const stop of stops) stop();
    // It fails only if the connection has gone, which unsubscribes too.
    client.request('thread/unsubscribe', { threadId }).catch(() => {});
  };
}
