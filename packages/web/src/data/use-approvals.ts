import type { RequestId, ServerRequestParams } from '@epiphany/app-server-protocol';
import type { ApprovalDecision } from '@epiphany/protocol';
import { useEffect, useState } from 'react';
import { useClient } from './scope.js';

/** `thread` and `project` accept, and allow the like from now on. */
export type Answer = 'accept' | 'decline' | 'thread' | 'project';

type Question =
  | ({ kind: 'command' } & ServerRequestParams<'item/commandExecution/requestApproval'>)
  | ({ kind: 'patch' } & ServerRequestParams<'item/fileChange/requestApproval'>)
  | ({ kind: 'tool' } & ServerRequestParams<'mcpServer/elicitation/request'>);

export type Approval = Question & { id: RequestId; answer: (answer: Answer) => void };

const decisionOf = (answer: Answer): ApprovalDecision =>
  answer === 'thread' || answer === 'project' ? { acceptAndRemember: { scope: answer } } : answer;

/** What the server is waiting for the user to allow, oldest first. */
export function useApprovals(): Approval[] {
  const client = useClient();
  const [approvals, setApprovals] = useState<Approval[]>([]);

  useEffect(() => {
    const drop = (id: RequestId): void => setApprovals((list) => list.filter((approval) => approval.id !== id));
    const ask = (question: Question, id: RequestId) =>
      new Promise<Answer>((resolve) => {
        const answer = (given: Answer): void => {
          drop(id);
          resolve(given);
        };
        // The server asks again each time that the page comes back to the thread.
        setApprovals((list) => [
          ...list.filter(({ itemId }) => itemId !== question.itemId),
          { ...question, id, answer },
        ]);
      });
    client.handle('item/commandExecution/requestApproval', async (request, id) => ({
      decision: decisionOf(await ask({ kind: 'command', ...request }, id)),
    }));
    client.handle('item/fileChange/requestApproval', async (request, id) => {
      const answer = await ask({ kind: 'patch', ...request }, id);
      return { decision: answer === 'thread' ? 'acceptForSession' : decisionOf(answer) };
    });
    client.handle('mcpServer/elicitation/request', async (request, id) => {
      const answer = await ask({ kind: 'tool', ...request }, id);
      if (answer === 'accept' || answer === 'decline') return { action: answer };
      return { action: 'accept', _meta: { persist: answer === 'thread' ? 'session' : 'always' } };
    });
    void client.closed.then(() => setApprovals([]));
    return client.on('serverRequest/resolved', ({ requestId }) => drop(requestId));
  }, [client]);

  return approvals;
}
