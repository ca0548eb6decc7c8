import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { empty, threadOnly } from '../shapes.js';

/** Plan mode is chosen as a `collaborationMode`, in `turn/start` or `thread/settings/update`. */
export const planMethods = {
  'collaborationMode/list': request(empty, () =>
    z.object({
      data: z.array(z.object({ name: z.string(), mode: z.enum(['default', 'plan']), model: z.null() })),
    }),
  ),
  ...experimental({
    /** Whether the thread is in plan mode, and the steps that its last turn proposed, if any. */
    'thread/epiphany/plan': request(threadOnly, () => z.object({ planning: z.boolean(), steps: z.array(z.string()) })),
    /** Makes those steps the subgoals, and ends plan mode. It starts no turn. */
    'thread/epiphany/acceptPlan': request(threadOnly, () => z.object({ steps: z.array(z.string()) })),
  }),
};
