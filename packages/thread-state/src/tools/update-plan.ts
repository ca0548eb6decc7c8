import { defineTool, type PlanStep, parseArguments, type Tool, type ToolCall } from '@epiphany/protocol';
import type { ThreadView } from '@epiphany/rollout';
import type { Settings } from '@epiphany/settings';
import { recordPlan } from '@epiphany/state';
import * as z from 'zod';
import type { ThreadState } from '../state/thread-state.js';

const NAME = 'update_plan';
const UPDATED = 'Plan updated.';
export const MAX_STEPS = 200;

const input = z.object({
  plan: z
    .array(z.object({ step: z.string().min(1), status: z.enum(['pending', 'in_progress', 'completed']) }))
    .max(MAX_STEPS),
  explanation: z.string().optional(),
});

const stepsOf = ({ plan }: z.infer<typeof input>): PlanStep[] =>
  plan.map(({ step, status }) => ({ step, status: status === 'in_progress' ? 'inProgress' : status }));

/** The plan that a call set, if its output says that it did. */
export function planOf(call: ToolCall, output: string): { explanation: string | null; plan: PlanStep[] } | undefined {
  if (call.name !== NAME || !output.startsWith(UPDATED)) return undefined;
  const args = parseArguments(input, call.input);
  return { explanation: args.explanation ?? null, plan: stepsOf(args) };
}

export const updatePlanTool = (thread: Readonly<{ view: ThreadView; state: ThreadState; settings: Settings }>): Tool =>
  defineTool({
    name: NAME,
    description:
      'Set the plan for a task of several steps. Send the whole plan each time, with at most one step in progress.',
    input,
    async run(args) {
      // In plan mode it is only a proposal.
      if (thread.view.state && !thread.settings.planning)
        await thread.state.apply((state) => recordPlan(state, stepsOf(args)), { origin: 'model', seen: true });
      return { output: UPDATED };
    },
  });
