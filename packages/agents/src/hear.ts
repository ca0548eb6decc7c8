import { isAtWork } from '@epiphany/protocol';
import type { Thread } from '@epiphany/thread-state';
import type { Crew } from './crew.js';
import { reportOf } from './report.js';
import { changeTask, requireTask } from './tasks.js';

const REPORT_LENGTH = 12_000;

/** Waits for tasks to end, but not past the time or a message from the user. An interrupt is thrown. */
export async function waitFor(
  crew: Crew,
  ids: readonly string[] | undefined,
  signal: AbortSignal,
  timeoutMs?: number,
): Promise<void> {
  const { parent } = crew;
  let wake = (): void => {};
  const woken = new Promise<void>((resolve) => (wake = resolve));
  const look = (): void => {
    if (parent.view.conversation.waiting.length > 0) wake();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(wake, timeoutMs);
  const stopListening = parent.subscribe(look);
  look();
  // An interrupt stops the specialists, so it ends this wait too.
  await Promise.race([crew.ended(ids), woken]);
  clearTimeout(timer);
  stopListening();
  signal.throwIfAborted();
}

/** The reports of these tasks, which the parent's model is about to get. */
export async function hear(parent: Thread, ids: readonly string[], length: number): Promise<string> {
  const reports: string[] = [];
  for (const id of ids) {
    const task = requireTask(parent.view, id);
    reports.push(await reportOf(parent, task, Math.min(REPORT_LENGTH, length / ids.length)));
    if (!isAtWork(task) && !task.heard) await changeTask(parent.log, id, { heard: true });
  }
  return parent.masks.mask(reports.join('\n\n'));
}

export const unheard = ({ view }: Thread): string[] =>
  [...view.agents.values()].flatMap((task) => (task.heard || isAtWork(task) ? [] : task.id));
