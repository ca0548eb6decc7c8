import { Pin } from 'lucide-react';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';

/** Makes a rule that holds in one thread hold in all of the project's. */
export function PinRule({ threadId, id }: { threadId: string; id: string }) {
  const { run, busy, error } = useAction();
  const patch = { invariants: [{ id, scope: 'project' }] };
  return (
    <>
      <Failure error={error} />
      <Button
        icon={Pin}
        busy={busy}
        onClick={() => run((client) => client.request('thread/epiphany/update', { threadId, patch }))}
      >
        Pin for the project
      </Button>
    </>
  );
}
