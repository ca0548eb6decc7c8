import { NotebookPen } from 'lucide-react';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';

export function PlainThread({ threadId }: { threadId: string }) {
  const { run, busy, error } = useAction();
  const action = (
    <>
      <Button
        variant="primary"
        busy={busy}
        onClick={() => run((client) => client.request('thread/epiphany/activate', { threadId }))}
      >
        Keep a state
      </Button>
      <Failure error={error} />
    </>
  );
  return (
    <EmptyState icon={NotebookPen} title="This thread is plain" action={action}>
      It has a transcript and nothing else. With a state, its plan, rules and checks outlast any compaction.
    </EmptyState>
  );
}
