// What may be done to a task, and by which words it is refused.
import type { Harness, Session } from '@epiphany/core';
import { type AgentAction, type AgentTask, EpiphanyError, isAtWork, isUnfinished, succeeded } from '@epiphany/protocol';
import { dropCopy } from './landing/finish.js';
import { changeTask, requireTask } from './tasks.js';

const MAX_MESSAGE_LENGTH = 100_000;

export const refuse = (message: string): EpiphanyError => new EpiphanyError('invalidParams', message);

export function checkMessage(message: string | undefined): string {
  if (!message?.trim()) throw refuse('The message is empty. Say what the specialist is to do.');
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  throw new EpiphanyError(
    'limitExceeded',
    `The message is over ${MAX_MESSAGE_LENGTH} characters. Put it in a file, and name that.`,
  );
}

/** Refuses what cannot be done to a task as it stands. */
export function checkAction(task: AgentTask, action: AgentAction, message?: string): void {
  const { name, status } = task;
  if (action === 'steer') checkMessage(message);
  if (action === 'stop' && !isAtWork(task)) throw refuse(`"${name}" is not at work: it is ${status}.`);
  if (action === 'resume' && !isUnfinished(task))
    throw refuse(`"${name}" is ${status}, so there is nothing to resume.`);
  if (action === 'land' && isAtWork(task))
    throw refuse(`"${name}" is at work, and lands by itself when it ends. Stop it to land it now.`);
  if (action === 'land' && !task.copy) throw refuse(`"${name}" is ${status}, and has no work to land.`);
  if (action === 'discard' && succeeded(task))
    throw refuse(`"${name}" is ${status} already. Undo takes back what has landed.`);
}

export async function discard(harness: Harness, parent: Session, id: string): Promise<void> {
  await changeTask(parent.log, id, { status: 'discarded', clear: ['heard'] });
  await dropCopy(harness, parent, requireTask(parent.view, id));
}
