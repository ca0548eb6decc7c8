import type { AppServerClient, Notification, NotificationMethod } from '@epiphany/app-server-protocol';
import type { EditorSession } from './session.js';

/** Hands each notification to the session that it is about. */
export function relayEvents(client: AppServerClient, sessions: ReadonlyMap<string, EditorSession>): void {
  function on<N extends NotificationMethod>(
    method: N,
    relay: (session: EditorSession, params: Notification<N>) => void,
  ) {
    client.on(method, (params) => {
      const session = 'threadId' in params && params.threadId && sessions.get(params.threadId);
      if (session) relay(session, params);
    });
  }

  on('item/started', ({ feed }, { item }) => feed.item(item, { ended: false }));
  on('item/completed', ({ feed }, { item }) => feed.item(item, { ended: true }));
  on('item/agentMessage/delta', ({ feed }, { itemId, delta }) => feed.stream('agent_message_chunk', itemId, delta));
  on('item/reasoning/summaryTextDelta', ({ feed }, { itemId, delta }) =>
    feed.stream('agent_thought_chunk', itemId, delta),
  );
  on('item/commandExecution/outputDelta', ({ feed }, { itemId, delta }) => feed.output(itemId, delta));
  on('turn/plan/updated', ({ feed }, { plan }) => feed.plan(plan));
  on('turn/completed', ({ feed }, { turn }) => feed.end(turn));
  on('thread/settings/updated', (session, { threadSettings }) => session.settingsChanged(threadSettings));
  on('thread/tokenUsage/updated', ({ feed }, { tokenUsage: { last, modelContextWindow: size } }) => {
    if (size) feed.send({ sessionUpdate: 'usage_update', used: last.totalTokens, size });
  });
  on('warning', ({ feed }, { message, silentSeconds }) => {
    if (silentSeconds === undefined) feed.note(message);
    else if (silentSeconds > 0) feed.aside(message);
  });
  // An editor cannot take text back, so it is told that the answer begins anew.
  on('error', ({ feed }, { error, willRetry }) => {
    if (willRetry) feed.note(`${error.message} Trying again.`);
  });
}
