import { Undo2 } from 'lucide-react';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';

/** Reverses one of the user's own changes to the state. */
export function TakeBack({ threadId, revision, onDone }: { threadId: string; revision: number; onDone: () => void }) {
  const { run, busy, error } = useAction();
  const takeBack = (): void =>
    run((client) => client.request('thread/epiphany/takeBack', { threadId, revision }).then(onDone));
  return (
    <>
      <Failure error={error} />
      <Button icon={Undo2} busy={busy} onClick={takeBack}>
        Take back
      </Button>
    </>
  );
}
