import type { AppServerClient } from '@epiphany/app-server-protocol';
import { PLAN_ACCEPTED } from '@epiphany/protocol';
import { ClipboardList } from 'lucide-react';
import { send } from '../data/outbox.js';
import { takeThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';

export function ProposedPlan({ threadId, steps }: { threadId: string; steps: string[] }) {
  const { run, busy, error } = useAction();
  const accept = async (client: AppServerClient): Promise<void> => {
    await takeThread(client, threadId);
    await client.request('thread/epiphany/acceptPlan', { threadId });
    await send(client, { owner: threadId, threadId }, PLAN_ACCEPTED);
  };
  return (
    <section className="proposal card stack" aria-label="Proposed plan">
      <header className="row">
        <ClipboardList />
        <h2>Carry out this plan?</h2>
      </header>
      <ol className="scroll">
        {steps.map((step, index) => (
          <li key={index}>{step}</li>
        ))}
      </ol>
      <Failure error={error} />
      <footer className="row">
        <span className="faint grow">Its steps become the subgoals. To change it, reply below.</span>
        <Button variant="primary" busy={busy} onClick={() => run(accept)}>
          Accept the plan
        </Button>
      </footer>
    </section>
  );
}
