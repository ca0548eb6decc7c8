import {
  type AgentStatus,
  type AgentTask,
  clip,
  EpiphanyError,
  isAtWork,
  type Payload,
  type RolloutEntry,
  type EpiphanyThreadState as State,
  type Subgoal,
} from '@epiphany/protocol';
import { noteTask, revisionEntry, type ThreadLog, type ThreadView } from '@epiphany/rollout';
import { changedFields } from '@epiphany/state';

// The tasks of a thread, as its rollout and its state hold them.

type Tasks = Pick<ThreadView, 'agents'>;
export type Change = Omit<Payload<'agent_task'>, 'id' | 'clear'> & { clear?: (keyof AgentTask)[] };

const SUBGOAL_STATUSES: Record<AgentStatus, Subgoal['status']> = {
  pending: 'pending',
  running: 'active',
  landing: 'active',
  landed: 'done',
  done: 'done',
  parked: 'blocked',
  interrupted: 'blocked',
  failed: 'blocked',
  blocked: 'blocked',
  discarded: 'dropped',
};

/** Why a task that a killed process was running has stopped. */
export const CUT_SHORT = 'Epiphany ended before it did.';

export const findTask = ({ agents }: Tasks, target: string): AgentTask | undefined =>
  agents.get(target) ?? [...agents.values()].findLast(({ name }) => name === target);

export function requireTask(view: Tasks, target: string): AgentTask {
  const task = findTask(view, target);
  if (task) return task;
  const names = [...view.agents.values()].slice(-40).map(({ name }) => name);
  const known = names.length > 0 ? `The tasks are ${names.join(', ')}.` : 'This thread has none.';
  throw new EpiphanyError('notFound', `There is no task ${JSON.stringify(clip(target, 80))}. ${known}`);
}

/** Whether waiting for these tasks means waiting for the one called `name`. */
export function leadsTo(view: Tasks, dependencies: readonly string[], name: string): boolean {
  const reached = new Set(dependencies);
  for (const each of reached) for (const next of findTask(view, each)?.depends_on ?? []) reached.add(next);
  return reached.has(name);
}

function withSubgoal(state: State, { name, role, message, status, reason }: AgentTask): State {
  const subgoal: Subgoal = {
    id: `agent-${name}`,
    origin: 'harness',
    title: `${name} (${role}): ${clip(message.trim().split('\n', 1)[0] ?? '', 100)}`,
    status: SUBGOAL_STATUSES[status],
    ...(reason && { summary: `${status}: ${clip(reason, 200)}` }),
  };
  const { subgoals = [] } = state;
  const isKnown = subgoals.some(({ id }) => id === subgoal.id);
  return {
    ...state,
    subgoals: isKnown ? subgoals.map((each) => (each.id === subgoal.id ? subgoal : each)) : [...subgoals, subgoal],
  };
}

/** The records of a change to a task, and of what it does to the state: `revise`, and the task's subgoal. */
export function taskEntries(
  view: ThreadView,
  id: string,
  change: Change,
  revise = (state: State): State => state,
): RolloutEntry[] {
  const clear = change.status && !change.reason ? [...(change.clear ?? []), 'reason'] : change.clear;
  const record: RolloutEntry = { type: 'agent_task', payload: { id, ...change, clear } };
  const tasks = new Map(view.agents);
  noteTask(tasks, record.payload);
  const task = tasks.get(id);
  if (!task || !view.state || !change.status) return [record];
  // The model hears of an end. That a task has started is no news to whoever started it.
  const patch = revisionEntry(view, withSubgoal(revise(view.state), task), { origin: 'harness', seen: isAtWork(task) });
  const isNews = patch.payload.delta && changedFields(patch.payload.delta).length > 0;
  return isNews ? [patch, record] : [record];
}

export async function changeTask(log: ThreadLog, id: string, change: Change): Promise<void> {
  await log.transact((view) => taskEntries(view, id, change), { durable: change.status !== undefined });
}

/** Puts a message in a task's inbox, where no kill can lose it. */
export async function post(log: ThreadLog, id: string, message: string): Promise<void> {
  await log.transact((view) => taskEntries(view, id, { inbox: [...(view.agents.get(id)?.inbox ?? []), message] }), {
    durable: true,
  });
}
