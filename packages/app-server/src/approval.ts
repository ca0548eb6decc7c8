import type { RequestId, ServerRequestParams } from '@epiphany/app-server-protocol';
import { type ApprovalDecision, approvalDecisionSchema, type ApprovalRequest, isObject } from '@epiphany/protocol';
import { commandFor } from './command-lines.js';
import type { Connection } from './connection.js';

let nextRequestId = 1;

function questionOf(
  client: Connection,
  threadId: string,
  request: ApprovalRequest,
): { method: string; params: object } {
  const { turnId, itemId, reason } = request;
  if (request.type === 'tool') {
    const { server, tool, canRemember } = request;
    const form: ServerRequestParams<'mcpServer/elicitation/request'> = {
      threadId,
      turnId,
      itemId,
      serverName: server,
      mode: 'form',
      message:
        reason ??
        `Call ${JSON.stringify(tool)} of the MCP server ${JSON.stringify(server)}? It runs outside the sandbox.`,
      requestedSchema: { type: 'object', properties: {} },
      _meta: {
        codex_approval_kind: 'mcp_tool_call',
        tool_name: tool,
        tool_params: request.arguments,
        ...(reason && { question: reason }),
        ...(canRemember && { persist: ['session', 'always'] }),
      },
    };
    return { method: 'mcpServer/elicitation/request', params: form };
  }
  const params: ServerRequestParams<'item/fileChange/requestApproval'> = {
    threadId,
    turnId,
    itemId,
    reason,
    startedAtMs: Date.now(),
  };
  if (request.type === 'patch') return { method: 'item/fileChange/requestApproval', params };
  const { command, cwd, proposedPrefix, proposedPrefixes, outsideSandbox } = request;
  // A client that was written for Codex shows nothing but the reason, which the model words.
  const mustTell = outsideSandbox && (client.capabilities?.isCodex || !client.capabilities?.experimentalApi);
  const more: ServerRequestParams<'item/commandExecution/requestApproval'> = {
    ...params,
    reason: mustTell ? `This runs outside the sandbox. ${reason ?? ''}`.trimEnd() : reason,
    command: commandFor(client, command),
    cwd,
    proposedExecpolicyAmendment: proposedPrefix,
    proposedPrefixes,
    outsideSandbox,
  };
  return { method: 'item/commandExecution/requestApproval', params: more };
}

/** An answer that cannot be read is no leave. */
function decisionOf(request: ApprovalRequest, result: Record<string, unknown>): ApprovalDecision {
  if (request.type !== 'tool') return approvalDecisionSchema.safeParse(result.decision).data ?? 'decline';
  if (result.action !== 'accept') return result.action === 'cancel' ? 'cancel' : 'decline';
  const persist = isObject(result._meta) && result._meta.persist;
  if (persist !== 'session' && persist !== 'always') return 'accept';
  return { acceptAndRemember: { scope: persist === 'always' ? 'project' : 'thread' } };
}

/** One question to a thread's clients. The first answer decides, and with no client it waits for one. */
export class PendingApproval {
  readonly decision: Promise<ApprovalDecision | undefined>;
  readonly #id: RequestId = nextRequestId++;
  readonly #asked = new Set<Connection>();
  #resolve: (decision: ApprovalDecision | undefined) => void = () => {};

  constructor(
    private readonly threadId: string,
    private readonly request: ApprovalRequest,
  ) {
    this.decision = new Promise((resolve) => (this.#resolve = resolve));
  }

  ask(client: Connection): void {
    if (this.#asked.has(client)) return;
    this.#asked.add(client);
    client.onAnswer.set(this.#id, (result) => {
      client.onAnswer.delete(this.#id);
      // An error says only that this client cannot answer.
      if (isObject(result)) this.settle(decisionOf(this.request, result));
      else if (!this.#attended) this.settle(undefined);
    });
    client.send({ id: this.#id, ...questionOf(client, this.threadId, this.request) });
  }

  settle(decision: ApprovalDecision | undefined): void {
    for (const client of this.#asked) {
      client.onAnswer.delete(this.#id);
      client.notify('serverRequest/resolved', { threadId: this.threadId, requestId: this.#id });
    }
    this.#asked.clear();
    this.#resolve(decision);
  }

  get #attended(): boolean {
    return [...this.#asked].some((client) => !client.closed && client.onAnswer.has(this.#id));
  }
}
