import type { AppServerClient } from '@epiphany/app-server-protocol';
import { snakeCase, type ThreadItem, type TokenCounts, type Turn } from '@epiphany/protocol';
import { printJsonLine } from '../terminal/output.js';
import { whyEnded } from './ending.js';

// The events of `exec --json`, in the shapes that Codex's SDK reads.

const STATUSES = { inProgress: 'in_progress', completed: 'completed', failed: 'failed', declined: 'declined' };

function eventItem(item: ThreadItem): object | undefined {
  switch (item.type) {
    case 'agentMessage':
      return { type: 'agent_message', text: item.text };
    case 'reasoning':
      return item.summary.length > 0 ? { type: 'reasoning', text: item.summary.join('\n') } : undefined;
    case 'commandExecution':
      return {
        type: 'command_execution',
        command: item.command,
        aggregated_output: item.aggregatedOutput ?? '',
        exit_code: item.exitCode,
        status: STATUSES[item.status],
      };
    case 'fileChange':
      return {
        type: 'file_change',
        changes: item.changes.map(({ path, kind }) => ({ path, kind: kind.type })),
        status: item.status === 'declined' ? 'failed' : STATUSES[item.status],
      };
    case 'mcpToolCall':
      return {
        type: 'mcp_tool_call',
        server: item.server,
        tool: item.tool,
        arguments: item.arguments,
        result: item.result && {
          content: item.result.content,
          structured_content: item.result.structuredContent ?? null,
        },
        error: item.error,
        status: STATUSES[item.status],
      };
    case 'collabAgentToolCall':
      return {
        type: 'collab_tool_call',
        tool: snakeCase(item.tool),
        sender_thread_id: item.senderThreadId,
        receiver_thread_ids: item.receiverThreadIds,
        prompt: item.prompt,
        agents_states: Object.fromEntries(
          Object.entries(item.agentsStates).map(([id, state]) => [id, { ...state, status: snakeCase(state.status) }]),
        ),
        status: STATUSES[item.status],
      };
    default:
      return undefined;
  }
}

const eventUsage = (total?: TokenCounts) => ({
  input_tokens: total?.inputTokens ?? 0,
  cached_input_tokens: total?.cachedInputTokens ?? 0,
  cache_write_input_tokens: total?.cacheWriteInputTokens ?? 0,
  output_tokens: total?.outputTokens ?? 0,
  reasoning_output_tokens: total?.reasoningOutputTokens ?? 0,
});

/** Prints the thread's events as they come. Returns what prints the last one. */
export function reportAsJson(client: AppServerClient, threadId: string): (turn: Turn) => void {
  const ids = new Map<unknown, string>();
  const emit = (type: string, key: unknown, item: object | undefined) => {
    if (!item) return;
    if (!ids.has(key)) ids.set(key, `item_${ids.size}`);
    printJsonLine({ type, item: { id: ids.get(key), ...item } });
  };
  const planKey = Symbol('plan');
  let plan: object | undefined;
  let total: TokenCounts | undefined;

  printJsonLine({ type: 'thread.started', thread_id: threadId });
  client.on('turn/started', () => printJsonLine({ type: 'turn.started' }));
  client.on('item/started', ({ item }) => {
    if ('status' in item) emit('item.started', item.id, eventItem(item));
  });
  client.on('item/completed', ({ item }) => emit('item.completed', item.id, eventItem(item)));
  client.on('turn/plan/updated', ({ plan: steps }) => {
    const type = plan ? 'item.updated' : 'item.started';
    const items = steps.map(({ step, status }) => ({ text: step, completed: status === 'completed' }));
    plan = { type: 'todo_list', items };
    emit(type, planKey, plan);
  });
  client.on('warning', (warning) => {
    if (warning.silentSeconds !== 0) emit('item.completed', warning, { type: 'error', message: warning.message });
  });
  client.on('error', ({ error }) => printJsonLine({ type: 'error', message: error.message }));
  client.on('thread/tokenUsage/updated', ({ tokenUsage }) => {
    total = tokenUsage.total;
  });

  return (turn) => {
    emit('item.completed', planKey, plan);
    printJsonLine(
      turn.status === 'completed'
        ? { type: 'turn.completed', usage: eventUsage(total), finish: turn.finish }
        : {
            type: 'turn.failed',
            error: { message: whyEnded(turn) },
            finish: turn.finish,
          },
    );
  };
}
