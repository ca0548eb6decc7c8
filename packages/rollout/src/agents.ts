import { type AgentTask, agentTaskSchema, type Payload, type RolloutRecord, succeeded } from '@epiphany/protocol';

/** Moves a thread's tasks on by one record. A change to a task whose first record was damaged is lost with it. */
export function noteTask(tasks: Map<string, AgentTask>, { clear = [], spent, ...change }: Payload<'agent_task'>): void {
  const before = tasks.get(change.id);
  const kept = Object.entries(before ?? {}).filter(([field]) => !clear.includes(field));
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  const tokens = spent && { tokens: (before?.tokens ?? 0) + spent.input + spent.output };
  const { data: task } = agentTaskSchema.safeParse({ ...Object.fromEntries([...kept, ...given]), ...tokens });
  if (task) tasks.set(task.id, task);
}

/**
 * The tasks of `all` a rollout's records. A rewind removes no specialist's copy, so it must not hide one. But it does
 * take back what a task gave, if the record of its end is not among those `standing`.
 */
export function tasksAfterRewinds(
  all: readonly RolloutRecord[],
  standing: readonly RolloutRecord[],
): Map<string, AgentTask> {
  const stands = new Set(standing.filter(({ type }) => type === 'agent_task'));
  const [tasks, lastGood] = [new Map<string, AgentTask>(), new Map<string, AgentTask | undefined>()];
  for (const record of all) {
    if (record.type !== 'agent_task') continue;
    const { id, status } = record.payload;
    noteTask(tasks, record.payload);
    if (!status || !succeeded({ status })) continue;
    const earlier = lastGood.get(id);
    if (stands.has(record)) lastGood.set(id, tasks.get(id));
    else if (!earlier) noteTask(tasks, { id, status: 'discarded', reason: 'Its turn was undone.' });
    else {
      const { status: was, reason, answer, files, checks } = earlier;
      noteTask(tasks, {
        id,
        status: was,
        reason,
        answer,
        files,
        checks,
        clear: ['reason', 'answer', 'files', 'checks'],
      });
    }
  }
  return tasks;
}
