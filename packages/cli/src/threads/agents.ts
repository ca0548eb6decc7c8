import type { AppServerClient } from '@epiphany/app-server-protocol';
import { type AgentAction, type AgentTask, EpiphanyError, isAtWork, isUnfinished } from '@epiphany/protocol';

// What `/agents` and `epiphany agents` share.

export const NO_AGENTS = 'This thread has started no specialist.';

export const listAgents = async (client: AppServerClient, threadId: string): Promise<AgentTask[]> =>
  (await client.request('thread/epiphany/agents', { threadId })).data;

export function agentNamed(tasks: readonly AgentTask[], name: string): AgentTask {
  const task = tasks.findLast((each) => each.name === name || each.id === name);
  if (task) return task;
  const known = tasks.length > 0 ? `There are: ${tasks.map((each) => each.name).join(', ')}.` : NO_AGENTS;
  throw new EpiphanyError('notFound', `There is no specialist ${JSON.stringify(name)}. ${known}`);
}

/** With no name, `stop` is for all that work and `resume` for all that are unfinished. */
export function targetsOf(tasks: readonly AgentTask[], action: AgentAction, names: readonly string[]): string[] {
  if (names.length > 0) return names.map((name) => agentNamed(tasks, name).id);
  if (action !== 'stop' && action !== 'resume')
    throw new EpiphanyError('invalidParams', `Name the specialist to ${action}.`);
  const all = tasks.filter(action === 'stop' ? isAtWork : isUnfinished);
  if (all.length > 0) return all.map(({ id }) => id);
  throw new EpiphanyError('notFound', `There is no specialist to ${action}.`);
}
