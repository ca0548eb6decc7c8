import type { ParsedParams } from '@epiphany/app-server-protocol';
import type { Session } from '@epiphany/core';
import { type Choices, resolveProvider } from '@epiphany/settings';
import { acceptPlanOfCodex } from '../codex-plans.js';
import { describeLoaded, describeSettings } from '../describe-thread.js';
import { announce, type Call, directed, folderOf, type Handlers, joined, sandboxOfProfile } from './handler.js';

function choicesOf(call: Call, { collaborationMode, ...params }: ParsedParams<'thread/settings/update'>): Choices {
  const mode = collaborationMode?.settings;
  return {
    ...params,
    cwd: params.cwd && folderOf(call, params.cwd),
    model: mode?.model || params.model,
    effort: mode?.reasoning_effort ?? params.effort,
    sandbox: params.sandboxPolicy ?? sandboxOfProfile(params.permissions),
    collaborationInstructions: mode && (mode.developer_instructions ?? ''),
    planning: collaborationMode && collaborationMode.mode === 'plan',
  };
}

export function announceSettings({ live }: Call, session: Session): void {
  const update = { threadId: session.id, threadSettings: describeSettings(session.settings) };
  for (const client of live.find(session.id)?.clients ?? []) client.notify('thread/settings/updated', update);
}

export const turnHandlers: Handlers<
  `turn/${'start' | 'steer' | 'interrupt'}` | 'thread/compact/start' | 'review/start' | 'thread/settings/update'
> = {
  async 'turn/start'({ input, outputSchema, clientUserMessageId: clientMessageId, ...params }, call) {
    const options = { ...choicesOf(call, params), outputSchema, clientMessageId };
    const session = directed(call, params.threadId);
    const { planning } = session.settings;
    if (options.planning === false) await acceptPlanOfCodex(session, call.connection, input);
    const start = () => {
      // Only now, or a slow hook would hold up the client's other threads.
      call.resultFirst();
      return session.startTurn(input, options);
    };
    const turn = await call.hooks.submit(session, input, start, options.planning);
    if (session.settings.planning !== planning) announceSettings(call, session);
    return { turn };
  },

  async 'thread/settings/update'(params, call) {
    const session = directed(call, params.threadId);
    await session.runner.claim();
    await session.configure(choicesOf(call, params));
    announceSettings(call, session);
    return {};
  },

  async 'turn/steer'({ threadId, expectedTurnId, input, clientUserMessageId }, call) {
    const session = joined(call, threadId);
    await call.hooks.submit(session, input, () => session.steer(expectedTurnId, input, clientUserMessageId));
    return { turnId: expectedTurnId };
  },

  /** An empty `turnId` stops whatever is running, a check of the user's included. */
  async 'turn/interrupt'({ threadId, turnId }, { live }) {
    const session = live.session(threadId);
    session.interrupt(turnId || undefined);
    if (!turnId) await session.commands.killAll();
    return {};
  },

  async 'thread/compact/start'({ threadId, focus }, call) {
    await directed(call, threadId).startCompaction(focus ?? undefined);
    return {};
  },

  async 'review/start'({ threadId, target, delivery }, call) {
    let session = directed(call, threadId);
    if (delivery === 'detached') {
      // A review that has no model to run on must leave no fork behind.
      resolveProvider(session.config, session.settings.modelProvider);
      session = call.live.subscribe(call.connection, await call.harness.forkThread(threadId));
      announce(call, await describeLoaded(call, session, false));
    }
    return { turn: await session.startReview(target), reviewThreadId: session.id };
  },
};
