import { type AgentTask, agentTaskSchema, type Payload } from '@epiphany/protocol';

/** Moves a thread's tasks on by one record. A change to a task whose first record was damaged is lost with it. */
export function noteTask(tasks: Map<string, AgentTask>, { clear = [], spent, ...change }: Payload<'agent_task'>): void {
  const before = tasks.get(change.id);
  const kept = Object.entries(before ?? {}).filter(([field]) => !clear.includes(field));
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  const tokens = spent && { tokens: (before?.tokens ?? 0) + spent.input + spent.output };
  const { data: task } = agentTaskSchema.safeParse({ ...Object.fromEntries([...kept, ...given]), ...tokens });
  if (task) tasks.set(task.id, task);
}
