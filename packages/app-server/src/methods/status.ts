import { contextParts } from '@epiphany/rollout';
import { offeredProviders } from '@epiphany/settings';
import type { Handlers } from './handler.js';

export const statusHandlers: Handlers<'mcpServerStatus/list' | 'thread/epiphany/context' | 'model/epiphany/providers'> =
  {
    async 'mcpServerStatus/list'({ threadId }, { live }) {
      const data = (await live.session(threadId).mcpStatus()).map(({ tools, ...server }) => ({
        ...server,
        tools: Object.fromEntries(
          tools.map(({ spec: { name, description, parameters } }) => [
            name,
            { name, description, inputSchema: parameters },
          ]),
        ),
        resources: [],
        resourceTemplates: [],
        authStatus: 'unsupported' as const,
      }));
      return { data, nextCursor: null };
    },

    'thread/epiphany/context': ({ threadId }, { harness }) =>
      harness.withThread(threadId, async ({ usage, view }) => ({
        tokenUsage: usage,
        parts: contextParts(view.conversation),
      })),

    'model/epiphany/providers': async (asked, { harness }) => ({
      data: await offeredProviders(harness.config.load(), asked),
    }),
  };
