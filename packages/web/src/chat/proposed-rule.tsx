import { X } from 'lucide-react';
import { useDraft } from '../data/drafts.js';
import { useScope } from '../data/scope.js';
import { PinRule } from '../plan/pin-rule.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';

/** Offers to pin the latest rule that the model took from the user's words, until that is done or waved away. */
export function ProposedRule({ threadId }: { threadId: string }) {
  const { state } = useScope();
  const [dismissed, setDismissed] = useDraft(`${threadId} rules not pinned`);
  const rule = state?.invariants?.findLast(({ id, proposed }) => proposed && !dismissed.split('\n').includes(id));
  if (!rule) return null;
  const action = (
    <>
      <PinRule key={rule.id} threadId={threadId} id={rule.id} />
      <Button
        variant="quiet"
        icon={X}
        label="Keep it for this thread only"
        onClick={() => setDismissed(`${dismissed}\n${rule.id}`)}
      />
    </>
  );
  return (
    <Callout tone="neutral" action={action}>
      Now a rule in this thread: “{rule.description}”
    </Callout>
  );
}
