import type { Invariant } from '@epiphany/protocol';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { ProtectedPaths } from './protected-paths.js';
import { usePlan } from './use-plan.js';

/** What a rule protects, and the check that the model proposes for it. */
export function RuleGuards({ rule: { id, origin, protect, proposed_check: check } }: { rule: Invariant }) {
  const { threadId } = usePlan();
  const { run, busy, error } = useAction();
  const adopt = (): void =>
    run(async (client) => {
      if (threadId)
        await client.request('thread/epiphany/update', { threadId, patch: { invariants: [{ id, check }] } });
    });
  const action = threadId && (
    <Button busy={busy} onClick={adopt}>
      Use this check
    </Button>
  );
  return (
    <>
      {protect && origin === 'user' && <ProtectedPaths paths={protect} />}
      {check && (
        <Callout tone="neutral" action={action}>
          The model proposes the check <code>{check}</code>
        </Callout>
      )}
      <Failure error={error} />
    </>
  );
}
