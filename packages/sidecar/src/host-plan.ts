import { hash } from 'node:crypto';
import type { PlanStep, EpiphanyThreadState as State } from '@epiphany/protocol';
import { applyPatch, recordPlan } from '@epiphany/state';
import * as z from 'zod';
import type { HostEvent } from './host-event.js';

const MAX_STEPS = 200;
const TASK = 'task-';

const status = z.enum(['pending', 'in_progress', 'completed']);
const SUBGOAL_STATUSES = { pending: 'pending', in_progress: 'active', completed: 'done' } as const;

const steps = z.union([
  z.object({ plan: z.array(z.object({ step: z.string(), status })) }).transform(({ plan }) => plan),
  z
    .object({ todos: z.array(z.object({ content: z.string(), status })) })
    .transform(({ todos }) => todos.map((todo) => ({ step: todo.content, status: todo.status }))),
]);
const created = z.object({ task: z.object({ id: z.string(), subject: z.string() }) });
const updated = z.object({
  taskId: z.string(),
  subject: z.string().optional(),
  status: z.union([status, z.literal('deleted')]).optional(),
});

/** Claude Code's tasks come one at a time, and are numbered within a conversation. */
function taskPatch({ subgoals = [] }: State, event: HostEvent): object | undefined {
  const own = `${TASK}${hash('sha256', event.session_id).slice(0, 4)}-`;
  if (event.tool_name === 'TaskCreate') {
    const task = created.safeParse(event.tool_response).data?.task;
    const earlier = subgoals.filter(
      ({ id, status: now }) => id.startsWith(TASK) && !id.startsWith(own) && now === 'done',
    );
    return (
      task && {
        subgoals: [{ id: own + task.id, title: task.subject, status: 'pending' }],
        remove: earlier.map(({ id }) => id),
      }
    );
  }
  const change = updated.safeParse(event.tool_input).data;
  const id = own + change?.taskId;
  if (!change || !subgoals.some((known) => known.id === id)) return undefined;
  if (change.status === 'deleted') return { remove: [id] };
  return { subgoals: [{ id, title: change.subject, status: change.status && SUBGOAL_STATUSES[change.status] }] };
}

export const isPlanTool = ({ tool_name }: HostEvent): boolean =>
  /^(update_plan|TodoWrite|Task(Create|Update))$/.test(tool_name ?? '');

/** The state with the plan that one of the host's own tools has set. */
export function withHostPlan(state: State, event: HostEvent): State {
  const plan = steps.safeParse(event.tool_input).data?.slice(0, MAX_STEPS);
  if (plan)
    return recordPlan(
      state,
      plan.map(
        (given): PlanStep => ({
          step: given.step,
          status: given.status === 'in_progress' ? 'inProgress' : given.status,
        }),
      ),
    );
  const patch = taskPatch(state, event);
  return patch ? applyPatch(state, patch, { origin: 'model' }).state : state;
}
