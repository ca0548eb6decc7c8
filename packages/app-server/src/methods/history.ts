import { resolve } from 'node:path';
import type { ParsedParams } from '@epiphany/app-server-protocol';
import {
  fileChangesOf,
  fileDeltasOf,
  indexOfTurn,
  type ListedThread,
  netDeltas,
  timelineOf,
} from '@epiphany/core/internal';
import { EpiphanyError, type ThreadItem } from '@epiphany/protocol';
import { describeListed, describeThread, isRunning, survivingRecords, turnsOfThread } from '../describe-thread.js';
import { badCursor, pageOf, pageSize } from '../paging.js';
import type { Call, Handlers } from './handler.js';

type Ranked = { key: string; thread: ListedThread };

/** Codex's clients ask for `cli` threads when they mean those that a person has worked in. */
const isOfKind = (source: string, kind: string): boolean => source === kind || (kind === 'cli' && source !== 'exec');

/** The threads that a query asks for, in its order. A thread's key is its cursor. */
function rankThreads(
  { harness, cwd: base }: Call,
  query: Omit<ParsedParams<'thread/list'>, 'cursor' | 'limit'>,
): Ranked[] {
  const folders = query.cwd ? [query.cwd].flat().map((cwd) => harness.workspace(resolve(base, cwd))) : [];
  const term = query.searchTerm?.toLowerCase();
  const byCreation = (query.sortKey ?? 'created_at') === 'created_at';
  const sign = query.sortDirection === 'asc' ? 1 : -1;
  const { sectionId, parentThreadId, ancestorThreadId, attachedToThreadId, sourceKinds } = query;
  const asksForNone = sectionId || parentThreadId || ancestorThreadId || attachedToThreadId;
  return (asksForNone ? [] : harness.threads.list(query.archived === true))
    .filter(({ meta }) => !sourceKinds?.length || sourceKinds.some((kind) => isOfKind(meta.source, kind)))
    .filter(
      ({ settings, meta }) => folders.length === 0 || folders.includes(harness.workspace(settings.cwd ?? meta.cwd)),
    )
    .filter(({ name = '', preview }) => !term || `${name}\n${preview}`.toLowerCase().includes(term))
    .map((thread) => ({ key: `${byCreation ? thread.createdAt : thread.updatedAt}|${thread.meta.id}`, thread }))
    .sort((a, b) => (a.key < b.key ? -sign : sign));
}

/** The request and the final answer. */
const summaryOf = (items: ThreadItem[]): ThreadItem[] =>
  [items.find(({ type }) => type === 'userMessage'), items.findLast(({ type }) => type === 'agentMessage')].filter(
    (item) => item !== undefined,
  );

/** What can be read of a thread whether or not it is loaded. */
export const historyHandlers: Handlers<`thread/${'read' | 'list' | 'turns/list' | 'items/list' | 'epiphany/timeline' | 'epiphany/diff'}`> =
  {
    'thread/read': async ({ threadId, includeTurns }, call) => ({
      thread: await describeThread(call, threadId, includeTurns === true),
    }),

    async 'thread/list'({ cursor, limit, ...query }, call) {
      if (cursor && !cursor.includes('|')) throw badCursor();
      const ranked = await call.recent.get('threads', JSON.stringify(query), () => rankThreads(call, query), {
        anew: !cursor,
      });
      const rest = cursor
        ? ranked.filter(({ key }) => (query.sortDirection === 'asc' ? key > cursor : key < cursor))
        : ranked;
      const page = rest.slice(0, pageSize(limit));
      const { defaultProvider } = call.harness;
      return {
        data: page.map(({ thread }) => describeListed(call, thread, defaultProvider)),
        nextCursor: rest.length > page.length ? (page.at(-1)?.key ?? null) : null,
      };
    },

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
      const entries = timelineOf(await survivingRecords(call, params.threadId), isRunning(call, params.threadId));
      const page = pageOf(entries, params, 'desc');
      if (page.data.every(({ checks }) => checks.length === 0)) return page;
      const digest = await call.harness.withThread(params.threadId, ({ workspace }) =>
        workspace.digest({ exact: false }),
      );
      for (const entry of page.data)
        entry.checks = entry.checks.map((check) => ({ ...check, current: check.workspace_digest === digest }));
      return page;
    },

    async 'thread/epiphany/diff'({ threadId, turnId }, call) {
      let records = await survivingRecords(call, threadId);
      if (turnId) {
        const start = indexOfTurn(records, turnId);
        if (start < 0) throw new EpiphanyError('turnNotFound', `This thread has no turn ${turnId}.`);
        const next = records.findIndex(({ type }, index) => index > start && type === 'turn_started');
        records = records.slice(start, next < 0 ? undefined : next);
      }
      return {
        changes: await call.harness.withThread(threadId, ({ workspace }) =>
          fileChangesOf(workspace, netDeltas(fileDeltasOf(records))),
        ),
      };
    },
  };
