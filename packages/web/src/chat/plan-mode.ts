import type { AppServerClient } from '@epiphany/app-server-protocol';
import { useEffect } from 'react';
import { useDraft, useOwner } from '../data/drafts.js';
import { useClient, useScope } from '../data/scope.js';
import { takeThread } from '../data/threads.js';
import { useQuery } from '../data/use-query.js';

export const modeOf = (planning: boolean) => ({
  collaborationMode: { mode: planning ? 'plan' : 'default', settings: {} },
});

export async function setPlanning(client: AppServerClient, threadId: string, planning: boolean): Promise<void> {
  await takeThread(client, threadId);
  await client.request('thread/settings/update', { threadId, ...modeOf(planning) });
}

export interface PlanMode {
  planning: boolean;
  /** What the last turn proposed. */
  steps: string[];
  set: (planning: boolean) => Promise<void>;
}

/** With no thread yet, the choice waits for the first message. */
export function usePlanMode(): PlanMode {
  const client = useClient();
  const { thread, lastTurnId, runningTurnId } = useScope();
  const [wish, setWish] = useDraft(`${useOwner()} planning`);
  const { data, reload } = useQuery(
    'plan',
    async () => thread && client.request('thread/epiphany/plan', { threadId: thread.id }),
    {
      refreshOn: `${lastTurnId} ${runningTurnId}`,
    },
  );
  useEffect(() => client.on('thread/settings/updated', reload), [client, reload]);
  return {
    planning: data?.planning ?? Boolean(wish),
    steps: data?.planning && !runningTurnId ? data.steps : [],
    set: async (planning) => (thread ? setPlanning(client, thread.id, planning) : setWish(planning ? 'yes' : '')),
  };
}
