import { Play } from 'lucide-react';
import { useState } from 'react';
import { Output } from '../code/output.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { Loaded } from '../ui/loading.js';
import { Badge } from '../ui/status.js';
import { currencyStatus, exitStatus } from '../ui/statuses.js';
import { usePlan } from './use-plan.js';

export function CheckOutput({ threadId, evidenceId }: { threadId: string; evidenceId: string }) {
  return (
    <Loaded query={useRequest('thread/epiphany/output', { threadId, evidenceId })}>
      {({ output }) => <Output text={output ?? 'The output is no longer kept.'} />}
    </Loaded>
  );
}

interface CheckProps {
  command: string;
  invariantId?: string;
  /** `id` is that of its evidence. */
  result?: { id?: string; exit_code: number; current?: boolean; blocked?: string };
}

/** A command, how it last ended, and whether that was on the code as it now is. */
export function Check({ command, invariantId, result }: CheckProps) {
  const { threadId } = usePlan();
  const { run, busy, error } = useAction();
  const [open, setOpen] = useState(false);
  const check = (id: string): void =>
    run(async (client) => {
      const what = invariantId ? { invariantId } : { command };
      const { evidence } = await client.request('thread/epiphany/check', { threadId: id, ...what });
      if (evidence.status !== 'ok') setOpen(true);
    });
  return (
    <div className="check divided" role="group" aria-label={`Check: ${command}`}>
      <div className="row wrap">
        <code className="grow prose">{command}</code>
        <span className="row">
          {result && !result.blocked && (
            <>
              <Badge {...exitStatus(result.exit_code)} {...(!result.current && { tone: 'neutral' })} />
              <Badge {...currencyStatus(result.current)} />
            </>
          )}
          {result?.id && (
            <Button variant="quiet" aria-pressed={open} onClick={() => setOpen(!open)}>
              Output
            </Button>
          )}
          {threadId && (
            <Button icon={Play} busy={busy} onClick={() => check(threadId)}>
              Run
            </Button>
          )}
        </span>
      </div>
      {result?.blocked && <Callout tone="warn">Could not run: {result.blocked}</Callout>}
      <Failure error={error} />
      {open && threadId && result?.id && <CheckOutput threadId={threadId} evidenceId={result.id} />}
    </div>
  );
}
