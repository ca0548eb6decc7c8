import type { Harness } from '@epiphany/core';
import type { AgentTask } from '@epiphany/protocol';
import type { Thread } from '@epiphany/thread-state';
import { Copy } from '../copy/copy.js';
import { changeTask } from '../tasks.js';
import { adoptNotes, dropCopy } from './finish.js';

/** Ends a task that did not get to its end. A worker's copy stays, and the task says what it holds. */
export async function stopShort(
  harness: Harness,
  parent: Thread,
  task: AgentTask,
  { keepsCopy, ...outcome }: Pick<AgentTask, 'status' | 'reason'> & { keepsCopy: boolean },
): Promise<void> {
  const copy = keepsCopy ? Copy.at(harness, task.copy) : undefined;
  const records = copy ? await harness.records(task.id).catch(() => []) : [];
  // If the copy cannot be read now, it is still kept.
  const work = copy && (await copy.work(records).catch(() => undefined));
  await adoptNotes(parent, task);
  await changeTask(parent.log, task.id, { ...outcome, files: work?.changes, clear: ['writing', 'asked', 'heard'] });
  // Of a copy that was deleted, the task's files are what is left.
  if (!copy && !(keepsCopy && task.files?.length)) await dropCopy(harness, parent, task);
}
