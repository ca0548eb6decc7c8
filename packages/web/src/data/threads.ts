import type { AppServerClient, Thread } from '@epiphany/app-server-protocol';

export const threadTitle = ({ name, preview }: Thread): string => name || preview || 'New thread';

/** Starts a thread that has a state, as the terminal chat does, and returns its id. */
export async function startThread(client: AppServerClient): Promise<string> {
  const { thread } = await client.request('thread/start', {});
  if (!thread.epiphanyState) await client.request('thread/epiphany/activate', { threadId: thread.id });
  return thread.id;
}

/** The page takes a thread's lock only when it must, so that looking at a thread never shuts a terminal out of it. */
export const takeThread = (client: AppServerClient, threadId: string) =>
  client.request('thread/resume', { threadId, excludeTurns: true });

/** Steers the running turn, or starts one. */
export async function say(client: AppServerClient, threadId: string, text: string, runningTurnId?: string) {
  const input = [{ type: 'text' as const, text }];
  if (runningTurnId) return client.request('turn/steer', { threadId, input, expectedTurnId: runningTurnId });
  await takeThread(client, threadId);
  return client.request('turn/start', { threadId, input });
}

export const listThreads = (client: AppServerClient, cwd: string, limit: number, searchTerm?: string) =>
  client.request('thread/list', { cwd, limit, searchTerm, sortKey: 'updated_at' });
