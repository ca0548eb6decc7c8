import type { AppServerClient } from '@epiphany/app-server-protocol';
import { type ReactNode, useState } from 'react';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Confirm } from '../ui/confirm.js';

interface RemovableRowProps {
  verb: string;
  /** What is about to be lost. */
  warning: string;
  onRemove: (client: AppServerClient) => Promise<unknown>;
  children: ReactNode;
}

export function RemovableRow({ verb, warning, onRemove, children }: RemovableRowProps) {
  const [asking, setAsking] = useState(false);
  const { run, busy, error } = useAction();
  return (
    <div className="plan-row">
      <div className="grow stack">
        <div className="heading">
          {children}
          <Button variant="quiet" onClick={() => setAsking(true)}>
            {verb}
          </Button>
        </div>
        {asking && (
          <Confirm verb={`${verb} it`} busy={busy} onConfirm={() => run(onRemove)} onCancel={() => setAsking(false)}>
            {warning}
          </Confirm>
        )}
        <Failure error={error} />
      </div>
    </div>
  );
}
