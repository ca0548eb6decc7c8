import type { AgentTask } from '@epiphany/protocol';
import { useEffect, useState } from 'react';
import { useClient, useProvided, useScope } from '../data/scope.js';
import { type Query, useRequest } from '../data/use-query.js';
import { ThreadContext } from '../data/use-thread.js';

/** A thread's tasks as they change, and what each is doing now. */
export function useAgents(threadId: string): {
  query: Query<{ data: AgentTask[] }>;
  activities: Record<string, string>;
} {
  const client = useClient();
  const { runningTurnId } = useScope();
  const [changes, setChanges] = useState(0);
  useEffect(
    () =>
      client.on('thread/epiphany/agentUpdated', ({ threadId: id, activity }) => {
        if (id === threadId && !activity) setChanges((count) => count + 1);
      }),
    [client, threadId],
  );
  return {
    query: useRequest('thread/epiphany/agents', { threadId }, { refreshOn: `${changes} ${runningTurnId}` }),
    activities: useProvided(ThreadContext).facts.activities ?? {},
  };
}
