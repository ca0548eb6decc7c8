import type { PlanStep } from '@epiphany/protocol';
import { recordPlan } from '@epiphany/state';
import * as z from 'zod';
import { defineTool } from './tool.js';

const MAX_STEPS = 200;

export const updatePlanTool = defineTool({
  name: 'update_plan',
  description:
    'Set the plan for a task of several steps. Send the whole plan each time, with at most one step in progress.',
  input: z.object({
    plan: z
      .array(z.object({ step: z.string().min(1), status: z.enum(['pending', 'in_progress', 'completed']) }))
      .max(MAX_STEPS),
    explanation: z.string().optional(),
  }),
  async run(turn, args) {
    const { session } = turn;
    const plan = args.plan.map(
      ({ step, status }): PlanStep => ({ step, status: status === 'in_progress' ? 'inProgress' : status }),
    );
    if (session.view.state)
      await session.state.apply((state) => recordPlan(state, plan), { origin: 'model', seen: true });
    turn.emit({ type: 'planUpdated', turnId: turn.id, explanation: args.explanation ?? null, plan });
    return { output: 'Plan updated.' };
  },
});
