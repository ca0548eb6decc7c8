import { statSync } from 'node:fs';
import type { Notification, Thread } from '@epiphany/app-server-protocol';
import type { Session } from '@epiphany/core';
import { presetOf, type RolloutRecord, type Turn } from '@epiphany/protocol';
import { isHeld, type ListedThread, readThread, runnerLock, surviving, turnsOf, unixSeconds } from '@epiphany/rollout';
import { type Settings, VERSION } from '@epiphany/settings';
import { show } from '@epiphany/thread-state';
import { itemFor } from './command-lines.js';
import type { Call } from './methods/handler.js';
import type { Services } from './services.js';

// A thread as clients get it.

const CODEX_SOURCES = ['cli', 'vscode', 'exec', 'appServer', 'unknown'] as const;

function originOf({
  source,
  agent,
}: ListedThread['meta']): Pick<Thread, 'source' | 'parentThreadId' | 'agentNickname' | 'agentRole'> {
  if (!agent) return { source: CODEX_SOURCES.find((known) => known === source) ?? { custom: source } };
  const { parent_id, name, role } = agent;
  const thread_spawn = { parent_thread_id: parent_id, depth: 1, agent_nickname: name, agent_role: role };
  return { source: { subAgent: { thread_spawn } }, parentThreadId: parent_id, agentNickname: name, agentRole: role };
}

export function describeListed(
  { live, harness, agents }: Services,
  thread: Omit<ListedThread, 'path' | 'size'> & { path: string | null },
  defaultProvider: string,
): Thread {
  const { meta, settings, path } = thread;
  return {
    id: meta.id,
    sessionId: meta.id,
    forkedFromId: meta.forked_from_id ?? null,
    projectId: null,
    name: thread.name ?? null,
    preview: thread.preview,
    cwd: harness.folderOf(thread),
    path,
    ephemeral: path === null,
    modelProvider: settings.model_provider ?? defaultProvider,
    ...originOf(meta),
    cliVersion: VERSION,
    createdAt: unixSeconds(thread.createdAt),
    updatedAt: unixSeconds(thread.updatedAt),
    status:
      live.find(meta.id)?.status ??
      (agents.running.includes(meta.id) ? { type: 'active', activeFlags: [] } : { type: 'notLoaded' }),
    historyMode: 'paginated',
    turns: [],
  };
}

export function describeSettings(settings: Settings): Notification<'thread/settings/updated'>['threadSettings'] {
  const { cwd, model = '', modelProvider, effort = null, approvalPolicy, chosenSandbox: sandbox } = settings;
  return {
    cwd,
    model,
    modelProvider,
    effort,
    approvalPolicy,
    approvalsReviewer: 'user',
    sandboxPolicy: sandbox,
    activePermissionProfile: { id: presetOf(sandbox, approvalPolicy).permissions },
    collaborationMode: {
      mode: settings.planning ? 'plan' : 'default',
      settings: { model, reasoning_effort: effort, developer_instructions: settings.collaborationInstructions },
    },
  };
}

export const isRunning = ({ harness, live }: Services, threadId: string): boolean =>
  live.find(threadId)?.session.runner.running ?? isHeld(harness.home, runnerLock(threadId));

/** The thread's history without what rollbacks dropped. */
export async function survivingPast(
  { harness, recent }: Services,
  threadId: string,
): Promise<ReturnType<typeof surviving>> {
  const read = async () => surviving(await harness.records(threadId));
  const loaded = harness.sessions.get(threadId);
  const path = loaded ? loaded.log.rollout.path : harness.store.get(threadId).path;
  // Another process may have archived a thread that is followed here.
  const stats = path && statSync(path, { throwIfNoEntry: false });
  return stats ? recent.get('records', `${path} ${stats.size}`, read) : read();
}

export const survivingRecords = async (services: Services, threadId: string): Promise<RolloutRecord[]> =>
  (await survivingPast(services, threadId)).records;

/**
 * With all that has been streamed so far. That is noted before anything is awaited, so a client whose notifications are
 * held back meanwhile misses no delta.
 */
export async function turnsOfThread(call: Call, threadId: string): Promise<Turn[]> {
  const session = call.live.find(threadId)?.session;
  const addStreamed = session?.events.items.snapshot();
  const records = await survivingRecords(call, threadId);
  const running = isRunning(call, threadId);
  const turns = turnsOf(records, running, session?.runner.claimed ?? running);
  addStreamed?.(turns);
  for (const turn of turns) turn.items = turn.items.map((item) => itemFor(call.connection, item));
  return turns;
}

export async function describeLoaded(call: Call, session: Session, withTurns: boolean): Promise<Thread> {
  const turns = withTurns ? await turnsOfThread(call, session.id) : [];
  const epiphanyState = await session.state.read();
  return {
    ...describeListed(call, { ...session.view, path: session.log.rollout.path }, session.settings.modelProvider),
    turns,
    ...(epiphanyState && { epiphanyState }),
  };
}

/** From the live thread if it is loaded, and else from its records, which loads nothing. */
export async function describeThread(call: Call, threadId: string, withTurns: boolean): Promise<Thread> {
  const { harness, live } = call;
  const loaded = live.find(threadId);
  if (loaded) return describeLoaded(call, loaded.session, withTurns);
  const { view } = readThread(await survivingRecords(call, threadId), { running: isRunning(call, threadId) });
  const thread = describeListed(call, { ...view, path: harness.store.get(threadId).path }, harness.defaultProvider);
  return {
    ...thread,
    turns: withTurns ? await turnsOfThread(call, threadId) : [],
    ...(view.state && { epiphanyState: await show(harness.workspaceOf(view), view.state) }),
  };
}
