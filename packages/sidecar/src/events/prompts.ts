import { randomUUID } from 'node:crypto';
import { RecentThreads } from '@epiphany/memory';
import { bookkeeping } from '@epiphany/rollout';
import { knownWorkspaceThread, storedState } from '@epiphany/thread-state';
import { attempt } from '@epiphany/workspace';
import { isFromUser } from '../host-event.js';
import { startRequest } from '../host-turn.js';
import { digestOfRules, toldNotes, toldRules } from '../told.js';
import { type Handler, isEnforced, loadFinish, loadShown, said, turnIdOf, wakeUps } from './handler.js';

const giveBlock: Handler = async (context) => {
  const { event, home, log } = context;
  const { state } = log.view;
  if (!state) return undefined;
  const block = await (await loadShown()).blockOf(context, state);
  if (!event.agent_id) toldRules(home, event.session_id).write(digestOfRules(state));
  return { additionalContext: block };
};

/** A subagent with a worktree of its own is also told the rules that only its parent's thread has. */
export const startSubagent: Handler = async (context) => {
  const { home, root, where, log } = context;
  if (!log.view.state) return undefined;
  const invariants = [...(log.view.state.invariants ?? [])];
  for (const other of where.others(root)) {
    const path = knownWorkspaceThread(home, other)?.path;
    const rules = (path && (await storedState(path))?.state.invariants) || [];
    for (const { id, description, origin } of rules)
      if (origin === 'user' && !invariants.some((known) => known.id === id || known.description === description))
        invariants.push({ id, description, origin, status: 'assumed' });
  }
  return { additionalContext: await (await loadShown()).blockOf(context, { ...log.view.state, invariants }) };
};

export const startConversation: Handler = (context) => {
  // A resumed conversation still holds the notes that it was shown.
  if (context.event.source !== 'resume') toldNotes(context.home, context.event.session_id).forget();
  return giveBlock(context);
};

export const takePrompt: Handler = async (context) => {
  const { event, home, root, log, projectId, where } = context;
  if (event.agent_id) return undefined;
  const isUsers = isFromUser(event, wakeUps(home, event).read());
  const request = { turnId: event.turn_id ?? randomUUID(), text: event.prompt ?? '', conversationId: event.session_id };
  where.prompted(root, isUsers ? request : undefined);
  if (isUsers) {
    await log.transact((view) => [
      ...bookkeeping(view, (before) => startRequest(before, request)),
      ...said(request.turnId, 'request', event.prompt),
    ]);
    attempt(() => log.rollout.path && new RecentThreads(home, projectId).touch(log.rollout.path));
  }
  const { state } = log.view;
  if (!state) return undefined;
  const turnId = isUsers ? request.turnId : turnIdOf(state, event);
  if (isEnforced(state)) await (await loadFinish()).beginTurn({ ...request, turnId, home, root }, state);
  return toldRules(home, event.session_id).read() === digestOfRules(state) ? undefined : giveBlock(context);
};

/** A turn that has come to another worktree goes on in its thread. The files that it finds there are not its doing. */
export const following =
  (handler: Handler): Handler =>
  async (context) => {
    const { event, home, root, log, where } = context;
    if (!where.arrives(root)) return handler(context);
    const { request } = where;
    const conversationId = event.session_id;
    if (request)
      await log.transact((view) => bookkeeping(view, (before) => startRequest(before, { ...request, conversationId })));
    const { state } = log.view;
    if (state && isEnforced(state))
      await (await loadFinish()).beginTurn({ home, root, conversationId, turnId: turnIdOf(state, event) }, state);
    return handler(context);
  };
