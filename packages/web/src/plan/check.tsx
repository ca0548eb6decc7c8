import { type AppServerClient, hasCode, isDisconnection } from '@epiphany/app-server-protocol';
import type { Evidence } from '@epiphany/protocol';
import { Play, Square } from 'lucide-react';
import { useState } from 'react';
import { Output } from '../code/output.js';
import { type RunningCheck, useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { Loaded } from '../ui/loading.js';
import { Badge, running } from '../ui/status.js';
import { currencyStatus, exitStatus } from '../ui/statuses.js';
import { usePlan } from './use-plan.js';

export function CheckOutput({ threadId, evidenceId }: { threadId: string; evidenceId: string }) {
  return (
    <Loaded query={useRequest('thread/epiphany/output', { threadId, evidenceId })}>
      {({ output }) => <Output text={output ?? 'The output is no longer kept.'} />}
    </Loaded>
  );
}

/** Undefined if it was stopped, or if the connection dropped, which it outlasts. */
export async function runCheck(
  client: AppServerClient,
  threadId: string,
  check: RunningCheck,
): Promise<Evidence | undefined> {
  try {
    return (await client.request('thread/epiphany/check', { threadId, ...check })).evidence;
  } catch (error) {
    if (hasCode(error, 'interrupted') || isDisconnection(error)) return undefined;
    throw error;
  }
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
  const { run, error } = useAction();
  const stopping = useAction();
  const underWay = useScope().runningChecks.find(
    (other) => (invariantId && other.invariantId === invariantId) || other.command?.trim() === command.trim(),
  );
  const [open, setOpen] = useState(false);
  const check = (id: string): void =>
    run(async (client) => {
      const what = invariantId ? { invariantId } : { command };
      const evidence = await runCheck(client, id, what);
      if (evidence && evidence.status !== 'ok') setOpen(true);
    });
  const stop = (id: string): void =>
    stopping.run((client) => client.request('thread/epiphany/stopCheck', { threadId: id, ...underWay }));
  return (
    <div className="check divided" role="group" aria-label={`Check: ${command}`}>
      <div className="row wrap">
        <code className="grow prose">{command}</code>
        <span className="row">
          {underWay && <Badge {...running} />}
          {result && !result.blocked && !underWay && (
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
            <Button icon={underWay ? Square : Play} onClick={() => (underWay ? stop : check)(threadId)}>
              {underWay ? 'Stop' : 'Run'}
            </Button>
          )}
        </span>
      </div>
      {result?.blocked && <Callout tone="warn">Could not run: {result.blocked}</Callout>}
      <Failure error={error ?? stopping.error} />
      {open && threadId && result?.id && <CheckOutput threadId={threadId} evidenceId={result.id} />}
    </div>
  );
}
