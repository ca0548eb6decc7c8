import type { ParsedParams, Result } from '@epiphany/app-server-protocol';
import type { Session, ThreadOptions } from '@epiphany/core';
import { EpiphanyError, type RewindReport } from '@epiphany/protocol';
import { describeLoaded, describeSettings, describeThread } from '../describe-thread.js';
import { FROM_THE_END } from '../paging.js';
import { offerToGoOn } from './agents.js';
import { announce, broadcast, type Call, folderOf, type Handlers, directed, sandboxOfProfile } from './handler.js';

const BACKWARDS = { turnsBackwardsCursor: FROM_THE_END, itemsBackwardsCursor: FROM_THE_END };

const optionsOf = (call: Call, params: Omit<ParsedParams<'thread/resume'>, 'threadId'>): ThreadOptions => ({
  ...params,
  cwd: params.cwd && folderOf(call, params.cwd),
  sandbox: params.sandbox ?? sandboxOfProfile(params.permissions),
});

/** A client that takes up a thread, or has rewound it, has no request from which to tell how full the context is. */
function tellUsage({ connection }: Call, { id: threadId, usage: tokenUsage }: Session): void {
  connection.notify('thread/tokenUsage/updated', { threadId, turnId: '', tokenUsage });
}

async function loadedResult(call: Call, session: Session, withTurns: boolean): Promise<Result<'thread/start'>> {
  call.live.subscribe(call.connection, session);
  const { model, modelProvider, effort, cwd, approvalPolicy, sandboxPolicy, collaborationMode } = describeSettings(
    session.settings,
  );
  const thread = await describeLoaded(call, session, withTurns);
  if (session.usage.total.totalTokens > 0) tellUsage(call, session);
  return {
    thread,
    model,
    modelProvider,
    reasoningEffort: effort,
    cwd,
    approvalPolicy,
    approvalsReviewer: 'user',
    sandbox: sandboxPolicy,
    collaborationMode,
  };
}

async function rewound(
  call: Call,
  threadId: string,
  withTurns: boolean,
  go: (session: Session) => Promise<RewindReport>,
): Promise<Result<'thread/revert'>> {
  const session = directed(call, threadId);
  const report = await go(session);
  tellUsage(call, session);
  return { thread: await describeLoaded(call, session, withTurns), ...report, ...BACKWARDS };
}

export const threadHandlers: Handlers<
  | `thread/${'start' | 'resume' | 'fork' | 'name/set' | 'archive' | 'unarchive' | 'delete' | 'unsubscribe' | 'rollback' | 'revert'}`
  | `thread/epiphany/${'follow' | 'redo'}`
> = {
  async 'thread/start'(params, call) {
    if (params.dynamicTools && !call.connection.capabilities?.experimentalApi) {
      throw new EpiphanyError('invalidParams', 'dynamicTools needs the capability experimentalApi in initialize.');
    }
    const session = await call.harness.startThread({
      ...optionsOf(call, params),
      cwd: folderOf(call, params.cwd),
      plain: params.plain,
      source: typeof params.source === 'string' ? params.source : params.source?.custom,
    });
    const result = await loadedResult(call, session, false);
    announce(call, result.thread);
    return result;
  },

  async 'thread/resume'({ attended, ...params }, call) {
    const session = await call.agents.resumeThread(params.threadId, optionsOf(call, params));
    if (attended && session.view.meta.source === 'exec') await session.configure({ attended });
    await offerToGoOn(call, session);
    return { ...(await loadedResult(call, session, !params.excludeTurns)), ...BACKWARDS };
  },

  async 'thread/fork'(params, call) {
    const session = await call.harness.forkThread(params.threadId, optionsOf(call, params));
    const result = await loadedResult(call, session, !params.excludeTurns);
    announce(call, result.thread);
    return result;
  },

  async 'thread/epiphany/follow'({ threadId }, call) {
    const session = call.live.subscribe(call.connection, await call.harness.loadThread(threadId));
    const runningChecks = call.live.require(threadId).checks.list;
    tellUsage(call, session);
    return { thread: await describeLoaded(call, session, false), held: session.runner.held, runningChecks };
  },

  'thread/unsubscribe': async ({ threadId }, { live, connection }) => ({
    status: await live.unsubscribe(connection, threadId),
  }),

  async 'thread/name/set'({ threadId, name }, call) {
    const threadName = await call.harness.withThread(threadId, async (session) => {
      await session.rename(name);
      return session.view.name ?? name;
    });
    // Subscribers have heard already.
    const told = call.live.find(threadId)?.clients;
    for (const client of call.connections)
      if (!told?.has(client)) client.notify('thread/name/updated', { threadId, threadName });
    return {};
  },

  async 'thread/archive'({ threadId }, call) {
    await call.harness.setArchived(threadId, true).finally(() => call.live.forgetUnloaded(threadId));
    broadcast(call, 'thread/archived', { threadId });
    return {};
  },

  async 'thread/delete'({ threadId }, call) {
    await call.agents.deleteThread(threadId).finally(() => call.live.forgetUnloaded(threadId));
    broadcast(call, 'thread/deleted', { threadId });
    return {};
  },

  async 'thread/unarchive'({ threadId }, call) {
    await call.harness.setArchived(threadId, false).finally(() => call.live.forgetUnloaded(threadId));
    broadcast(call, 'thread/unarchived', { threadId });
    return { thread: await describeThread(call, threadId, false) };
  },

  'thread/rollback': (params, call) =>
    rewound(call, params.threadId, !params.excludeTurns, ({ rewinds }) => rewinds.rewind(params, params)),
  'thread/revert': (params, call) =>
    rewound(call, params.threadId, false, ({ rewinds }) => rewinds.rewind(params, params)),
  'thread/epiphany/redo': ({ threadId }, call) => rewound(call, threadId, false, ({ rewinds }) => rewinds.redo()),
};
