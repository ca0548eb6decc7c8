import type { AppServerClient, Thread } from '@epiphany/app-server-protocol';

export const threadTitle = ({ name, preview }: Thread): string => name || preview || 'New thread';

/** Starts a thread that has a state, as the terminal chat does, and returns its id. */
export async function startThread(client: AppServerClient, onStarted?: (threadId: string) => void): Promise<string> {
  const { thread } = await client.request('thread/start', {});
  onStarted?.(thread.id);
  if (!thread.epiphanyState) await client.request('thread/epiphany/activate', { threadId: thread.id });
  return thread.id;
}

/** The page takes a thread's lock only when it must, so that looking at a thread never shuts a terminal out of it. */
export const takeThread = (client: AppServerClient, threadId: string) =>
  client.request('thread/resume', { threadId, excludeTurns: true });

/** Removes a thread that was started for a message which never arrived. One that has been used meanwhile stays. */
export async function discardThread(client: AppServerClient, threadId: string): Promise<void> {
  try {
    const { data } = await client.request('thread/turns/list', { threadId, limit: 1, itemsView: 'notLoaded' });
    if (data.length === 0) await client.request('thread/delete', { threadId });
  } catch {
    // It is the message's own failure that the user needs to hear of.
  }
}

export const listThreads = (
  client: AppServerClient,
  cwd: string,
  limit: number,
  filter: { searchTerm?: string; archived?: boolean } = {},
) => client.request('thread/list', { cwd, limit, ...filter, sortKey: 'updated_at' });

export const needsApproval = ({ status }: Pick<Thread, 'status'>): boolean =>
  status.type === 'active' && status.activeFlags.includes('waitingOnApproval');
