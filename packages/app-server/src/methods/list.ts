import { resolve } from 'node:path';
import type { ParsedParams } from '@epiphany/app-server-protocol';
import type { ListedThread } from '@epiphany/rollout';
import { describeListed } from '../describe-thread.js';
import { badCursor, pageSize } from '../paging.js';
import type { Call, Handlers } from './handler.js';

type Ranked = { key: string; thread: ListedThread };

/** Codex's clients ask for `cli` threads when they mean those that a person has worked in. */
const isOfKind = (source: string, kind: string): boolean => source === kind || (kind === 'cli' && source !== 'exec');

/** The threads that a query asks for, in its order. A thread's key is its cursor. */
function rankThreads(
  { harness, cwd: base }: Call,
  query: Omit<ParsedParams<'thread/list'>, 'cursor' | 'limit'>,
): Ranked[] {
  const placeOf = (cwd: string): string => harness.workspaceAt(cwd)[query.wholeWorktree ? 'top' : 'root'];
  const named = [query.cwd ?? []].flat().map((cwd) => resolve(base, cwd));
  for (const cwd of named) harness.visit(cwd);
  const folders = named.map(placeOf);
  const term = query.searchTerm?.toLowerCase();
  const byCreation = (query.sortKey ?? 'created_at') === 'created_at';
  const sign = query.sortDirection === 'asc' ? 1 : -1;
  const { sectionId, parentThreadId, ancestorThreadId, attachedToThreadId, sourceKinds } = query;
  const asksForNone = sectionId || attachedToThreadId;
  const parentId = parentThreadId ?? ancestorThreadId;
  const isAskedFor = ({ meta: { agent, source }, settings }: ListedThread): boolean => {
    if (parentId) return agent?.parent_id === parentId;
    if (agent) return sourceKinds?.some((kind) => kind === 'subAgent' || kind === 'subAgentThreadSpawn') === true;
    return !sourceKinds?.length || sourceKinds.some((kind) => isOfKind(settings.attended ? 'cli' : source, kind));
  };
  return (asksForNone ? [] : harness.threads.list(query.archived === true))
    .filter(isAskedFor)
    .filter((thread) => folders.length === 0 || parentId || folders.includes(placeOf(harness.folderOf(thread))))
    .filter(({ name = '', preview }) => !term || `${name}\n${preview}`.toLowerCase().includes(term))
    .map((thread) => ({ key: `${byCreation ? thread.createdAt : thread.updatedAt}|${thread.meta.id}`, thread }))
    .sort((a, b) => (a.key < b.key ? -sign : sign));
}

export const listHandlers: Handlers<'thread/list' | 'thread/loaded/list'> = {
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

  'thread/loaded/list': (_, { live, agents }) => ({
    data: [...new Set([...live.ids, ...agents.running])],
    nextCursor: null,
  }),
};
