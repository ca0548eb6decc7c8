import type { Session } from '@epiphany/core';
import { type Call, type Handlers, directed } from './handler.js';

const MAX_NAMED = 10;

/** Tells a client that has resumed a thread of the tasks that could go on. */
export async function offerToGoOn({ agents, connection }: Call, session: Session): Promise<void> {
  const tasks = await agents.unfinished(session);
  if (tasks.length === 0) return;
  const names = tasks.slice(-MAX_NAMED).map(({ name, status }) => `${name} (${status})`);
  const message = `Specialists' work is unfinished: ${names.join(', ')}. To go on, use /agents resume or \`epiphany agents resume\`.`;
  connection.notify('warning', { threadId: session.id, message });
}

export const agentHandlers: Handlers<`thread/epiphany/${'agents' | 'agentDiff' | 'agentAction' | 'wake'}`> = {
  'thread/epiphany/agents': ({ threadId }, { harness, agents }) =>
    harness.withThread(threadId, async (session) => ({ data: await agents.list(session) })),

  'thread/epiphany/agentDiff': ({ threadId, target }, { harness, agents }) =>
    harness.withThread(threadId, async (session) => ({ changes: await agents.changes(session, target) })),

  async 'thread/epiphany/agentAction'({ threadId, targets, action, message }, call) {
    return { turn: (await call.agents.act(directed(call, threadId), targets, action, message ?? undefined)) ?? null };
  },

  async 'thread/epiphany/wake'({ threadId, chore, focus }, call) {
    return { turn: await call.agents.wake(directed(call, threadId), chore, focus ?? undefined) };
  },
};
