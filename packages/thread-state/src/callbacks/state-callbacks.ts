import { randomBytes } from 'node:crypto';
import type { Callbacks, EpiphanyThreadState as State } from '@epiphany/protocol';
import { bookkeeping } from '@epiphany/rollout';
import { checkpoint, staleClaimIds } from '@epiphany/state';
import { attempt } from '@epiphany/workspace';
import type { Thread } from '../thread.js';
import { onThread } from '../tools/define.js';
import { stateTools } from '../tools/state-tools.js';
import { guardWrites } from './guard-writes.js';
import { stateContext } from './state-context.js';

async function enterProject(thread: Thread): Promise<void> {
  const { memory, recent } = thread.project;
  if (memory.damage) thread.warnOnce(memory.damage);
  const { path } = thread.log.rollout;
  if (path && !thread.view.meta.agent) attempt(() => recent.touch(path));
  // A crash may have come between an undo and its notes.
  await thread.followNotes({ once: true });
}

/** How a thread's state takes part in one of its turns. `recorder` goes after the user's approval, and `state` before it. */
export async function stateCallbacks(
  thread: Thread,
  { turnId, readOnly, byUser }: { turnId: string; readOnly: boolean; byUser?: boolean },
): Promise<{ state: Callbacks; recorder: Callbacks }> {
  const { log, workspace } = thread;
  await thread.state.syncRules();
  if (log.view.state) await enterProject(thread);
  const resolve = (state: State): Promise<State> => workspace.anchors.resolve(state);
  const tools = stateTools
    .filter(({ effect }) => !readOnly || effect === 'reads')
    .map((tool) => onThread(thread, tool));
  /** Those that have been stale ever since the turn began. One that has been mended no longer counts against the turn. */
  let stale = log.view.state?.mode?.name === 'enforce' ? staleClaimIds(await resolve(log.view.state)) : [];
  const { gate, recorder } = guardWrites({
    log,
    root: workspace.root,
    top: workspace.top,
    byUser,
    tracker: thread.writes,
    name: thread.paths.name,
    resolve,
    turnId: () => turnId,
    warn: (message) => thread.warn(message),
    staleClaims(shown) {
      const now = new Set(staleClaimIds(shown));
      return (stale = stale.filter((id) => now.has(id)));
    },
  });
  const state: Callbacks = {
    ...gate,
    async beforeTool(use) {
      // A rule that was pinned while the model thought holds for what it does next.
      await thread.state.syncRules();
      return gate.beforeTool?.(use);
    },
    async tools() {
      await thread.state.syncRules();
      return log.view.state ? tools : [];
    },
    async context() {
      const context = await stateContext(thread);
      // Not before: the block may need the workspace's digest, which would have to wait for the snapshot.
      if (log.view.state) workspace.warmSnapshots();
      return context;
    },
    async beforeCompaction() {
      const id = `checkpoint-${randomBytes(4).toString('hex')}`;
      await log.transact((view) => bookkeeping(view, (before) => checkpoint(before, id), { seen: true }));
    },
  };
  const afterTurn = async (): Promise<void> => {
    await thread.writes.flush();
  };
  return { state, recorder: { ...recorder, afterTurn } };
}
