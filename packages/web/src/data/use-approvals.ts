import type { RequestId, ServerRequestParams } from '@epiphany/app-server-protocol';
import type { ApprovalDecision } from '@epiphany/protocol';
import { useEffect, useState } from 'react';
import { useClient } from './scope.js';

type Request = ServerRequestParams<'item/fileChange/requestApproval'> & { command?: string; cwd?: string };

export interface Approval extends Request {
  id: RequestId;
  answer: (decision: ApprovalDecision) => void;
}

/** What the server is waiting for the user to allow, oldest first. */
export function useApprovals(): Approval[] {
  const client = useClient();
  const [approvals, setApprovals] = useState<Approval[]>([]);

  useEffect(() => {
    const drop = (id: RequestId): void => setApprovals((list) => list.filter((approval) => approval.id !== id));
    const ask = (request: Request, id: RequestId) =>
      new Promise<{ decision: ApprovalDecision }>((resolve) => {
        const answer = (decision: ApprovalDecision): void => {
          drop(id);
          resolve({ decision });
        };
        // The server asks again each time that the page comes back to the thread.
        setApprovals((list) => [...list.filter(({ itemId }) => itemId !== request.itemId), { ...request, id, answer }]);
      });
    client.handle('item/commandExecution/requestApproval', ask);
    client.handle('item/fileChange/requestApproval', ask);
    void client.closed.then(() => setApprovals([]));
    return client.on('serverRequest/resolved', ({ requestId }) => drop(requestId));
  }, [client]);

  return approvals;
}
