import { agentActionSchema, agentTaskSchema, fileChangeSchema, turnSchema } from '@epiphany/protocol';
import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { ofThread, optionalText, threadOnly } from '../shapes.js';

/** A thread's specialists. A target is a task's name or id. */
export const agentMethods = experimental({
  'thread/epiphany/agents': request(threadOnly, () => z.object({ data: z.array(agentTaskSchema) })),
  /** What a task has landed, or what its copy holds. */
  'thread/epiphany/agentDiff': request(
    () => ofThread({ target: z.string() }),
    () => z.object({ changes: z.array(fileChangeSchema) }),
  ),
  /** `steer` takes a message. On an idle thread, all but `discard` start a turn. */
  'thread/epiphany/agentAction': request(
    () =>
      ofThread({ targets: z.array(z.string()).min(1).max(1000), action: agentActionSchema, message: optionalText() }),
    () => z.object({ turn: turnSchema.nullable() }),
  ),
  /** Starts a turn in which the verifier judges the latest change, or the mapper mends the thread's map. */
  'thread/epiphany/wake': request(
    () => ofThread({ chore: z.enum(['verify', 'map']), focus: optionalText() }),
    () => z.object({ turn: turnSchema }),
  ),
});
