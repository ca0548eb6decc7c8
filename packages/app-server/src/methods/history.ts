import type { ThreadItem } from '@epiphany/protocol';
import { requireIndexOfTurn, timelineOf } from '@epiphany/rollout';
import { withCurrent } from '@epiphany/state';
import { fileChangesOf, recordedCalls } from '@epiphany/thread-state';
import { netDeltas } from '@epiphany/workspace';
import { describeThread, isRunning, survivingPast, survivingRecords, turnsOfThread } from '../describe-thread.js';
import { pageOf } from '../paging.js';
import type { Handlers } from './handler.js';

/** The request and the final answer. */
const summaryOf = (items: ThreadItem[]): ThreadItem[] =>
  [items.find(({ type }) => type === 'userMessage'), items.findLast(({ type }) => type === 'agentMessage')].filter(
    (item) => item !== undefined,
  );

type Served = `thread/${'read' | 'turns/list' | 'items/list' | 'epiphany/timeline' | 'epiphany/diff'}`;

/** What can be read of a thread whether or not it is loaded. */
export const historyHandlers: Handlers<Served> = {
  'thread/read': async ({ threadId, includeTurns }, call) => ({
    thread: await describeThread(call, threadId, includeTurns === true),
  }),

  async 'thread/turns/list'(params, call) {
    const { data, nextCursor } = pageOf(
      await turnsOfThread(call, params.threadId),
      params,
      params.sortDirection ?? 'desc',
    );
    const itemsView = params.itemsView ?? 'full';
    const shown = (items: ThreadItem[]): ThreadItem[] =>
      itemsView === 'full' ? items : itemsView === 'summary' ? summaryOf(items) : [];
    return { data: data.map((turn) => ({ ...turn, items: shown(turn.items), itemsView })), nextCursor };
  },

  async 'thread/items/list'(params, call) {
    const turns = await turnsOfThread(call, params.threadId);
    const entries = turns.flatMap(({ id, items }) => items.map((item) => ({ turnId: id, item })));
    return pageOf(
      entries,
      params,
      params.sortDirection ?? 'asc',
      ({ turnId }) => !params.turnId || turnId === params.turnId,
    );
  },

  async 'thread/epiphany/timeline'(params, call) {
    const { records, rollbacks } = await survivingPast(call, params.threadId);
    const entries = timelineOf(records, isRunning(call, params.threadId), params.withRewinds ? rollbacks : undefined);
    const page = pageOf(entries, params, 'desc');
    if (page.data.every(({ checks }) => checks.length === 0)) return page;
    const digest = await call.harness.withThread(params.threadId, ({ workspace }) => workspace.digest());
    for (const entry of page.data) entry.checks = entry.checks.map((check) => withCurrent(check, digest));
    return page;
  },

  async 'thread/epiphany/diff'({ threadId, turnId }, call) {
    const records = await survivingRecords(call, threadId);
    const start = turnId ? requireIndexOfTurn(records, turnId) : 0;
    return call.harness.withThread(threadId, async ({ workspace, cwd }) => {
      const calls = await recordedCalls(workspace, records, start);
      const deltas = calls.flatMap((recorded) => (!turnId || recorded.turnId === turnId ? recorded.changes : []));
      const unsure = netDeltas(deltas.filter(({ uncertain }) => uncertain)).map(({ path }) =>
        workspace.nameOf(path, cwd),
      );
      const changes = await fileChangesOf(workspace, netDeltas(deltas.filter(({ uncertain }) => !uncertain)));
      return { changes, ...(unsure.length > 0 && { uncertainPaths: unsure }) };
    });
  },
};
