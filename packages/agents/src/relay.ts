import type { Session } from '@epiphany/core';
import { clip, type Payload, type ThreadEvent, type ThreadItem } from '@epiphany/protocol';
import type { ThreadView } from '@epiphany/rollout';

const ACTIVITY_LENGTH = 200;

function activityOf(item: ThreadItem, cwd: string): string | undefined {
  if (item.type === 'commandExecution') return `$ ${item.command}`;
  if (item.type === 'fileChange')
    return `Edit ${item.changes.map(({ path }) => path.replace(`${cwd}/`, '')).join(', ')}`;
  if (item.type === 'mcpToolCall') return item.tool;
  return item.type === 'reasoning' ? 'Thinking' : item.type === 'agentMessage' ? 'Writing' : undefined;
}

const spentOf = ({ usage: { last } }: ThreadView): Payload<'token_usage'> => ({
  input: last.inputTokens,
  output: last.outputTokens,
  cached: last.cachedInputTokens,
  cache_write: last.cacheWriteInputTokens,
  reasoning: last.reasoningOutputTokens,
});

/** Passes on to the parent's clients what a specialist is doing, and what it asks. Returns how to stop. */
export function relay(
  child: Session,
  parent: Session,
  name: string,
  onSpent: (spent: Payload<'token_usage'>) => void,
): () => void {
  const turnId = (): string => parent.view.openTurn?.id ?? '';
  /** The items that the user was asked about: a client shows a question with its item. */
  const shown = new Set<string>();
  const open = new Map<string, ThreadItem>();
  let counted = child.view.usage.total;

  const tell = (activity: string | undefined): void => {
    const agent = parent.view.agents.get(child.id);
    if (agent && activity)
      parent.events.emit({ type: 'agentUpdated', agent, activity: clip(activity, ACTIVITY_LENGTH) });
  };

  child.approvals.approver = async (request, signal) => {
    const item = open.get(request.itemId);
    if (item && !shown.has(item.id)) parent.events.emit({ type: 'itemStarted', turnId: turnId(), item });
    shown.add(request.itemId);
    const call =
      request.type === 'tool' ? `Call ${request.tool} of ${request.server}? It runs outside the sandbox.` : '';
    const reason = `The specialist "${name}" asks. ${request.reason ?? call}`.trimEnd();
    tell('Waiting for your approval');
    const decision = await parent.approvals.approver?.({ ...request, turnId: turnId(), reason }, signal);
    tell((item && activityOf(item, child.cwd)) ?? 'Working');
    if (decision === 'cancel') parent.interrupt();
    return decision;
  };

  return child.subscribe((event: ThreadEvent) => {
    if (event.type === 'tokenUsage' && child.view.usage.total !== counted) {
      counted = child.view.usage.total;
      onSpent(spentOf(child.view));
    } else if (event.type === 'itemCompleted') {
      open.delete(event.item.id);
      if (shown.delete(event.item.id)) parent.events.emit({ ...event, turnId: turnId() });
    } else if (event.type === 'error' && event.willRetry) {
      tell(`Trying again: ${event.error.message}`);
    } else if (event.type === 'itemStarted') {
      open.set(event.item.id, event.item);
      tell(activityOf(event.item, child.cwd));
    }
  });
}
