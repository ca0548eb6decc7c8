import { useEffect } from 'react';
import { useClient } from './scope.js';
import { listThreads, needsApproval } from './threads.js';
import { useQuery } from './use-query.js';

/** A thread that waits has just been written to, so it is among the latest. */
const LATEST = 100;

/** The ids of the workspace's threads that wait for an approval. */
export function useWaitingThreads(cwd: string): string[] {
  const client = useClient();
  const { data, reload } = useQuery(cwd, () => listThreads(client, cwd, LATEST));
  useEffect(() => client.on('thread/status/changed', reload), [client, reload]);
  return data?.data.filter(needsApproval).map(({ id }) => id) ?? [];
}
