import { acceptPlan, proposedPlan } from '@epiphany/thread-state';
import { type Handlers, directed } from './handler.js';
import { announceSettings } from './turn.js';

export const planHandlers: Handlers<'collaborationMode/list' | `thread/epiphany/${'plan' | 'acceptPlan'}`> = {
  'collaborationMode/list': () => ({
    data: [
      { name: 'Plan', mode: 'plan', model: null },
      { name: 'Default', mode: 'default', model: null },
    ],
  }),

  'thread/epiphany/plan': ({ threadId }, { harness }) =>
    harness.withThread(threadId, async (session) => {
      await session.log.catchUp();
      return { planning: session.settings.planning, steps: proposedPlan(session) };
    }),

  async 'thread/epiphany/acceptPlan'({ threadId }, call) {
    const session = directed(call, threadId);
    const steps = await session.runner.exclusively(() => acceptPlan(session));
    announceSettings(call, session);
    return { steps };
  },
};
