import { resolve } from 'node:path';
import type { Harness } from '@epiphany/core';
import { type AgentTask, clip, messageOf, type RolloutEntry } from '@epiphany/protocol';
import { replay } from '@epiphany/rollout';
import { recordWrites } from '@epiphany/state';
import { fileChangesOf, mergeBase, type Thread } from '@epiphany/thread-state';
import { changeOf } from '@epiphany/workspace';
import { v7 as newId } from 'uuid';
import { Copy } from '../copy/copy.js';
import { changeTask, requireTask, taskEntries } from '../tasks.js';
import { mergeFindings } from './merge-state.js';

/** Removes a task's copy, which must have landed or been given up. */
export async function dropCopy(harness: Harness, parent: Thread, { id, copy }: AgentTask): Promise<void> {
  if (!copy) return;
  const session = harness.sessions.get(id);
  if (session) await harness.unload(session);
  try {
    await Copy.remove(harness, copy);
  } catch (error) {
    // It is tried again with the next turn.
    return parent.warnOnce(`The copy ${copy} could not be removed: ${messageOf(error)}`);
  }
  await changeTask(parent.log, id, { clear: ['copy'] });
}

/** Makes a specialist's notes part of its parent's turn, so that undoing the turn takes them back. */
export async function adoptNotes({ id, view, project: { memory } }: Thread, task: AgentTask): Promise<void> {
  for (const note of memory.notes.filter(({ thread_id }) => thread_id === task.id))
    await memory.revise({ ...note, specialist: task.name, thread_id: id, turn_id: view.openTurn?.id });
}

/** Ends a task well, in one append: its findings join the parent's state, and the files that it wrote the ledger. */
export async function finishTask(
  harness: Harness,
  parent: Thread,
  id: string,
  { withMap, left = [] }: { withMap: boolean; left?: readonly string[] },
): Promise<void> {
  const { workspace, log } = parent;
  const { name, writing, files = [] } = requireTask(log.view, id);
  const written = writing ? files : [];
  if (writing) workspace.wrote(written.map(({ path }) => resolve(workspace.top, path)));
  await adoptNotes(parent, requireTask(log.view, id));
  // Its files must not wait for a thread that has been lost.
  const records = await harness.records(id).catch(() => []);
  const theirs = (records.length > 0 && replay(records).state) || { revision: 0 };
  const changes = await fileChangesOf(workspace, written);
  const known = written.map((delta) => ({ path: workspace.nameOf(delta.path), change: changeOf(delta) }));

  await log.transact(
    (view) => {
      const turnId = view.openTurn?.id ?? view.state?.last_updated_turn_id ?? '';
      const noted = view.state && (known.length > 0 ? recordWrites(view.state, turnId, known).state : view.state);
      const findings = { author: name, state: theirs, base: mergeBase(records), withMap };
      const merged = noted && mergeFindings(noted, findings);
      const remarks = [
        merged?.disputed.length &&
          `Its changes to ${merged.disputed.join(', ')} clash with the map, and were left out.`,
        left.length && `The ignored files that its programs wrote were not kept: ${clip(left.join(', '), 120)}`,
      ];
      const reason = remarks.filter(Boolean).join(' ') || undefined;
      const shown: RolloutEntry[] =
        writing && view.openTurn
          ? [{ type: 'item', payload: { type: 'fileChange', id: newId(), changes, status: 'completed' } }]
          : [];
      const status = writing ? 'landed' : 'done';
      return [
        ...shown,
        ...taskEntries(
          view,
          id,
          { status, reason, clear: writing ? ['writing'] : ['files'] },
          (state) => merged?.state ?? state,
        ),
      ];
    },
    { durable: true },
  );
  await dropCopy(harness, parent, requireTask(log.view, id));
}
