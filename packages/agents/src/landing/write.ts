import { resolve } from 'node:path';
import type { AgentTask, RolloutEntry } from '@epiphany/protocol';
import { surviving } from '@epiphany/rollout';
import type { Thread } from '@epiphany/thread-state';
import { type FileDelta, foldersAbove, reversed, tryLstat } from '@epiphany/workspace';
import { changeTask, taskEntries } from '../tasks.js';

/**
 * Writes a task's files into the workspace, whole or not at all. The record comes first, so that after a kill undo
 * knows of every file, and `finishWriting` knows what is left. The task is `writing` until it is finished.
 */
export function writeFiles(parent: Thread, id: string, files: FileDelta[]): Promise<void> {
  const { log, workspace } = parent;
  const { snapshots, top: root } = workspace;
  return parent.writes.apart(async () => {
    const isMissing = (folder: string): boolean => !tryLstat(resolve(root, folder))?.isDirectory();
    const changes = files.map((delta) =>
      delta.before ? delta : { ...delta, folders: [...foldersAbove(delta.path)].filter(isMissing).length },
    );
    const head = await snapshots.head();
    const recorded = (deltas: FileDelta[]): RolloutEntry => ({
      type: 'file_changes',
      payload: { changes: deltas, root, head },
    });
    await log.transact((view) => [recorded(changes), ...taskEntries(view, id, { writing: true, files })], {
      durable: true,
    });
    try {
      await snapshots.restore({ restore: changes }, { cause: null });
      return changes;
    } catch (error) {
      await log.append(recorded(changes.map(reversed)));
      await changeTask(log, id, { clear: ['writing'] });
      throw error;
    }
  });
}

/**
 * After a kill in `writeFiles`: writes the rest, and returns true. If the user has since undone the turn or changed
 * one of the files, it takes back what was written instead.
 */
export async function finishWriting(
  { log, workspace: { snapshots } }: Thread,
  { id, files = [] }: AgentTask,
): Promise<boolean> {
  snapshots.tidy(files.map(({ path }) => path));
  const all = log.rollout.readAll();
  const begun = all.findLast(({ type, payload }) => type === 'agent_task' && payload.id === id && payload.writing);
  if (!begun || !surviving(all).records.includes(begun)) return false;
  const forward = await snapshots.planRestore(files.map(reversed));
  const isWhole = forward.skipped.length === 0;
  await snapshots.restore(isWhole ? forward : await snapshots.planRestore(files), { cause: null });
  return isWhole;
}
