import type { Harness } from '@epiphany/core';
import { isAtWork, isUnfinished, messageOf } from '@epiphany/protocol';
import type { Thread } from '@epiphany/thread-state';
import { dropCopy, finishTask } from './landing/finish.js';
import { stopShort } from './landing/stop-short.js';
import { finishWriting } from './landing/write.js';
import { CUT_SHORT } from './tasks.js';

/** Puts in order what a killed process left of a thread's tasks. The caller holds the thread, and runs none of them. */
export async function recover(harness: Harness, parent: Thread): Promise<void> {
  for (const task of parent.view.agents.values()) {
    const giveUp = (error: unknown): false => {
      parent.warn(`The landing of "${task.name}" was cut short, and may be written in part. ${messageOf(error)}`);
      return false;
    };
    if (task.writing && (await finishWriting(parent, task).catch(giveUp))) {
      await finishTask(harness, parent, task.id, { withMap: true });
    } else if (isAtWork(task)) {
      const isFinished = task.status === 'landing';
      await stopShort(harness, parent, task, {
        status: isFinished ? 'parked' : 'interrupted',
        reason: isFinished ? 'It had finished, and Epiphany ended before it landed.' : CUT_SHORT,
        keepsCopy: true,
      });
    } else if (!isUnfinished(task)) {
      await dropCopy(harness, parent, task);
    }
  }
}
