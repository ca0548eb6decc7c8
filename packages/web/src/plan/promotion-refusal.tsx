import type { Result } from '@epiphany/app-server-protocol';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { CheckOutput } from './check.js';

interface RefusalProps {
  threadId: string;
  refusal: Result<'thread/epiphany/promote'>;
  onOverrule: () => void;
}

/** Why an observation was not promoted, with what the checks against it printed. */
export function PromotionRefusal({ threadId, refusal: { reasons, evidence = [] }, onOverrule }: RefusalProps) {
  const action = evidence.length > 0 && <Button onClick={onOverrule}>Promote on my word</Button>;
  return (
    <>
      <Callout tone="bad" action={action}>
        <strong>Not promoted. </strong>
        {reasons.join('\n')}
      </Callout>
      {evidence.map(({ id }) => (
        <CheckOutput key={id} threadId={threadId} evidenceId={id} />
      ))}
    </>
  );
}
