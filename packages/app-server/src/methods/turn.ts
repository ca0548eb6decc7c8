import { resolveProvider, type Session } from '@epiphany/core/internal';
import { describeLoaded } from '../describe-thread.js';
import { type Call, folderOf, type Handlers, sandboxOfProfile } from './handler.js';
import { announce } from './thread.js';

/** Whoever starts work on a thread hears how it goes. */
const joined = ({ live, connection }: Call, threadId: string): Session =>
  live.subscribe(connection, live.session(threadId));

export const turnHandlers: Handlers<
  `turn/${'start' | 'steer' | 'interrupt'}` | 'thread/compact/start' | 'review/start'
> = {
  async 'turn/start'({ threadId, input, collaborationMode, ...params }, call) {
    const mode = collaborationMode?.settings;
    const turn = await joined(call, threadId).startTurn(input, {
      ...params,
      cwd: params.cwd && folderOf(call, params.cwd),
      model: mode?.model || params.model,
      effort: mode?.reasoning_effort ?? params.effort,
      sandbox: params.sandboxPolicy ?? sandboxOfProfile(params.permissions),
      collaborationInstructions: mode && (mode.developer_instructions ?? ''),
      clientMessageId: params.clientUserMessageId,
    });
    return { turn };
  },

  async 'turn/steer'({ threadId, expectedTurnId, input, clientUserMessageId }, call) {
    await joined(call, threadId).steer(expectedTurnId, input, clientUserMessageId);
    return { turnId: expectedTurnId };
  },

  /** An empty `turnId` stops whatever is running, a check of the user's included. */
  async 'turn/interrupt'({ threadId, turnId }, { live }) {
    const session = live.session(threadId);
    session.interrupt(turnId || undefined);
    if (!turnId) await session.commands.killAll();
    return {};
  },

  async 'thread/compact/start'({ threadId }, call) {
    await joined(call, threadId).startCompaction();
    return {};
  },

  async 'review/start'({ threadId, target, delivery }, call) {
    let session = joined(call, threadId);
    if (delivery === 'detached') {
      // A review that has no model to run on must leave no fork behind.
      resolveProvider(session.config, session.settings.modelProvider);
      session = call.live.subscribe(call.connection, await call.harness.forkThread(threadId));
      announce(call, await describeLoaded(call, session, false));
    }
    return { turn: await session.startReview(target), reviewThreadId: session.id };
  },
};
