import type {
  AgentContext,
  PermissionOptionKind,
  RequestPermissionRequest,
  ToolCall,
  ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import type { AppServerClient, RequestId, ServerRequestResult } from '@epiphany/app-server-protocol';
import type { ApprovalDecision } from '@epiphany/protocol';
import { quoted } from './tool-calls.js';

type Option<T> = [kind: PermissionOptionKind, name: string, value: T];

/** Resolves with the value of the option that the user picks, or with undefined if the question is cancelled. */
export async function askPermission<T>(
  editor: AgentContext,
  { sessionId, toolCall, signal }: { sessionId: string; toolCall: ToolCallUpdate; signal: AbortSignal },
  options: Option<T>[],
): Promise<T | undefined> {
  const offered = options.map(([kind, name]) => ({ optionId: kind, kind, name }));
  const question: RequestPermissionRequest = { sessionId, toolCall, options: offered };
  const { outcome } = await editor.request('session/request_permission', question, {
    cancellationSignal: signal,
    stopWaitingOnCancel: true,
  });
  return outcome.outcome === 'selected' ? options.find(([kind]) => kind === outcome.optionId)?.[2] : undefined;
}

/** Puts the server's requests for approval to the editor's user. */
export function relayApprovals(
  client: AppServerClient,
  editor: AgentContext,
  shown: (threadId: string, itemId: string) => ToolCall | undefined,
): void {
  const asking = new Map<RequestId, AbortController>();
  client.on('serverRequest/resolved', ({ requestId }) => asking.get(requestId)?.abort());

  function ask<T>(id: RequestId, sessionId: string, toolCall: ToolCallUpdate, options: Option<T>[]) {
    const withdrawal = new AbortController();
    asking.set(id, withdrawal);
    return askPermission(editor, { sessionId, toolCall, signal: withdrawal.signal }, options).finally(() =>
      asking.delete(id),
    );
  }

  client.handle('item/commandExecution/requestApproval', async (request, id) => {
    const { threadId, itemId, command, cwd, reason } = request;
    const where = request.outsideSandbox ? ' outside the sandbox' : '';
    const such = (request.proposedPrefixes ?? []).map((words) => `"${words.join(' ')} …"`).join(', ') || 'this command';
    const toolCall: ToolCallUpdate = {
      toolCallId: itemId,
      kind: 'execute',
      title: command,
      rawInput: { command, cwd },
      content: quoted(reason, `In ${cwd}${where}:\n${command}`),
    };
    const decision = await ask<ApprovalDecision>(id, threadId, toolCall, [
      ['allow_once', `Run it${where}`, 'accept'],
      ['allow_always', `Always allow ${such} in this thread`, { acceptAndRemember: { scope: 'thread' } }],
      ['reject_once', 'No', 'decline'],
    ]);
    return { decision: decision ?? 'cancel' };
  });

  client.handle('item/fileChange/requestApproval', async ({ threadId, itemId, reason }, id) => {
    const edit = shown(threadId, itemId);
    const content = [...(edit?.content ?? []), ...quoted(reason)];
    const toolCall: ToolCallUpdate = { title: 'Edit', kind: 'edit', ...edit, toolCallId: itemId, content };
    const decision = await ask<ApprovalDecision>(id, threadId, toolCall, [
      ['allow_once', 'Make these changes', 'accept'],
      ['allow_always', 'Always allow these files in this thread', 'acceptForSession'],
      ['reject_once', 'No', 'decline'],
    ]);
    return { decision: decision ?? 'cancel' };
  });

  client.handle('mcpServer/elicitation/request', async ({ threadId, itemId, serverName, message, _meta: call }, id) => {
    type Answer = ServerRequestResult<'mcpServer/elicitation/request'>;
    const toolCall: ToolCallUpdate = {
      toolCallId: itemId,
      title: call.question ?? `${serverName}: ${call.tool_name}`,
      rawInput: call.tool_params,
      content: quoted(message, JSON.stringify(call.tool_params, null, 2)),
    };
    const always: Option<Answer> = [
      'allow_always',
      `Always allow ${call.tool_name} in this thread`,
      { action: 'accept', _meta: { persist: 'session' } },
    ];
    const answer = await ask<Answer>(id, threadId, toolCall, [
      ['allow_once', call.question ? 'Yes' : 'Call it outside the sandbox', { action: 'accept' }],
      ...(call.persist ? [always] : []),
      ['reject_once', 'No', { action: 'decline' }],
    ]);
    return answer ?? { action: 'cancel' };
  });
}
