import * as z from 'zod';
import { userInputSchema } from './items.js';

// What the model has been told and has said, in a form that belongs to no provider.

const imageSchema = z.object({ type: z.literal('image'), blob: z.string(), media_type: z.string() });
export type StoredImage = z.infer<typeof imageSchema>;

export const userItemSchema = z.object({
  type: z.literal('user'),
  id: z.string(),
  client_id: z.string().optional(),
  content: z.array(userInputSchema),
  /** What the content pointed to when it was sent: images, and the text of skills. */
  attachments: z.array(z.union([imageSchema, z.object({ type: z.literal('text'), text: z.string() })])).optional(),
});
export type UserItem = z.infer<typeof userItemSchema>;

/** A message that the harness wrote. */
export const contextItemSchema = z.object({
  type: z.literal('context'),
  role: z.enum(['developer', 'user']),
  sections: z.array(z.object({ kind: z.string(), text: z.string() })),
});
export type ContextItem = z.infer<typeof contextItemSchema>;

export const historyItemSchema = z.discriminatedUnion('type', [
  userItemSchema,
  contextItemSchema,
  /** With no `id`, clients are not shown it. */
  z.object({
    type: z.literal('assistant'),
    id: z.string().optional(),
    text: z.string(),
    phase: z.enum(['commentary', 'final_answer']).optional(),
    /** The user stopped it here. */
    stopped: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('reasoning'),
    id: z.string().optional(),
    summary: z.array(z.string()),
    sealed: z.object({ source: z.string(), data: z.string() }).optional(),
  }),
  z.object({
    type: z.literal('tool_call'),
    call_id: z.string(),
    name: z.string(),
    input: z.string(),
    freeform: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('tool_output'),
    call_id: z.string(),
    output: z.string(),
    images: z.array(imageSchema).optional(),
    /** The model now knows this version of the file, by its real path, and may overwrite it; if `from`, only while it knows that one. */
    file: z
      .object({
        path: z.string(),
        version: z.string(),
        from: z.string().optional(),
        /** Of a read: the lines that it showed whole, of how many. */
        lines: z.object({ first: z.int(), last: z.int(), total: z.int() }).optional(),
      })
      .optional(),
  }),
]);
export type HistoryItem = z.infer<typeof historyItemSchema>;
export type ToolCall = Extract<HistoryItem, { type: 'tool_call' }>;
export type ToolOutput = Extract<HistoryItem, { type: 'tool_output' }>;

/** A piece of the prompt. `kind` names it in the rollout. */
export interface Fragment {
  kind: string;
  role: 'developer' | 'user';
  text: string;
}

export const contextItemOf = ({ role, kind, text }: Fragment): ContextItem => ({
  type: 'context',
  role,
  sections: [{ kind, text }],
});
