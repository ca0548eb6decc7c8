import * as z from 'zod';

/** The keys that lead from the state to a field. */
const at = z.array(z.string()).min(1).max(8);

const putSchema = z.object({
  record: z.record(z.string(), z.unknown()),
  /** The key of the record that this one now follows, or null for the first place. Absent if it kept its place. */
  after: z.string().nullable().optional(),
});

/**
 * The effect of a change to a state, as the rollout stores it. Records are whole and named by key, never by index,
 * so a delta still means the same when an earlier one was lost.
 */
export const stateDeltaSchema = z.array(
  z.discriminatedUnion('op', [
    z.object({ op: z.literal('set'), at, value: z.unknown() }),
    z.object({ op: z.literal('clear'), at }),
    z.object({ op: z.literal('edit'), at, put: z.array(putSchema).optional(), drop: z.array(z.string()).optional() }),
  ]),
);
export type StateDelta = z.infer<typeof stateDeltaSchema>;
