import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { Turn } from '@epiphany/protocol';
import { RotateCw } from 'lucide-react';
import { useScope } from '../data/scope.js';
import { takeThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { inputText } from '../ui/wording.js';
import { isSlashCommand } from './slash-commands.js';

/** Why a turn failed. The latest can be asked for again, with its steers and attachments. */
export function TurnFailure({ turn, reason }: { turn: Turn; reason: string }) {
  const { thread, held, lastTurnId } = useScope();
  const { run, busy, error } = useAction();
  const input = turn.items.flatMap((item) => (item.type === 'userMessage' ? item.content : []));
  // A turn that a command began, such as a landing, has no message for the model.
  const canRetry = input.length > 0 && !isSlashCommand(inputText(input)) && !thread?.parentThreadId;
  const retry = async (client: AppServerClient): Promise<void> => {
    if (!thread) return;
    await takeThread(client, thread.id);
    await client.request('turn/start', { threadId: thread.id, input });
  };
  const action = canRetry && turn.id === lastTurnId && !held && (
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
