import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { Turn } from '@epiphany/protocol';
import { RotateCw } from 'lucide-react';
import { useScope } from '../data/scope.js';
import { takeThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';

/** Why a turn failed. The latest can be asked for again, attachments and all. */
export function TurnFailure({ turn, reason }: { turn: Turn; reason: string }) {
  const { thread, held, lastTurnId } = useScope();
  const { run, busy, error } = useAction();
  const [request] = turn.items;
  const retry = async (client: AppServerClient): Promise<void> => {
    if (!thread || request?.type !== 'userMessage') return;
    await takeThread(client, thread.id);
    await client.request('turn/start', { threadId: thread.id, input: request.content });
  };
  const action = request?.type === 'userMessage' && turn.id === lastTurnId && !held && (
    <Button icon={RotateCw} busy={busy} onClick={() => run(retry)}>
      Retry
    </Button>
  );
  return (
    <>
      <Callout tone="bad" action={action}>
        {reason}
      </Callout>
      <Failure error={error} />
    </>
  );
}
