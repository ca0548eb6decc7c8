import { tokenUsageSchema } from '@epiphany/protocol';
import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { optionalFlag, optionalText, page, threadOnly } from '../shapes.js';

/** What a thread runs on, and what it could. */
export const statusMethods = {
  /** Starts the thread's MCP servers, if no turn has. */
  'mcpServerStatus/list': request(threadOnly, () =>
    page(
      z.object({
        name: z.string(),
        tools: z.record(z.string(), z.object({ name: z.string(), description: z.string(), inputSchema: z.unknown() })),
        resources: z.array(z.never()),
        resourceTemplates: z.array(z.never()),
        authStatus: z.literal('unsupported'),
        enabled: z.boolean(),
        /** Why it did not start. */
        error: z.string().nullable(),
      }),
    ),
  ),
  ...experimental({
    /** `parts` are estimates that add up to `tokenUsage.last.totalTokens`, the size of the next request. */
    'thread/epiphany/context': request(threadOnly, () =>
      z.object({
        tokenUsage: tokenUsageSchema,
        parts: z.record(z.enum(['system', 'instructions', 'state', 'summary', 'messages', 'calls']), z.int()),
      }),
    ),
    /** The built-in providers or, with `baseUrl`, one there. No server is asked but that one and, with `probeLocal`, the local ones. */
    'model/epiphany/providers': request(
      () => z.object({ probeLocal: optionalFlag(), baseUrl: optionalText() }),
      () =>
        z.object({
          data: z.array(
            z.object({
              id: z.string(),
              name: z.string(),
              /** The variable that holds its key. Null for a server that needs none. */
              envKey: z.string().nullable(),
              models: z.array(z.string()),
              error: z.string().nullable(),
            }),
          ),
        }),
    ),
  }),
};
