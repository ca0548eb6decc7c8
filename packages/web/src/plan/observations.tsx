import type { Result } from '@epiphany/app-server-protocol';
import type { Observation } from '@epiphany/protocol';
import { useState } from 'react';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Badge, StatusIcon } from '../ui/status.js';
import { observationStatus } from '../ui/statuses.js';
import { humanise } from '../ui/wording.js';
import { PromotionRefusal } from './promotion-refusal.js';
import { RecordCode } from './record-code.js';
import { usePlan } from './use-plan.js';

function ObservationRow({ observation, threadId }: { observation: Observation; threadId: string }) {
  const { id, summary, status } = observation;
  const { run, error } = useAction();
  const [refusal, setRefusal] = useState<Result<'thread/epiphany/promote'>>();
  const promote = (overrule: boolean): void =>
    run(async (client) => {
      const answer = await client.request('thread/epiphany/promote', { threadId, observationId: id, overrule });
      setRefusal(answer.accepted ? undefined : answer);
    });
  const mark = (as: Observation['status']): void =>
    run((client) =>
      client.request('thread/epiphany/update', { threadId, patch: { observations: [{ id, status: as }] } }),
    );
  return (
    <li className="plan-row">
      <StatusIcon {...observationStatus[status]} {...(observation.vouched && { tone: 'neutral' })} />
      <div className="grow stack">
        <div className="heading">
          <div className="grow" data-status={status}>
            <p className="statement prose">{summary}</p>
            <p className="faint">{humanise(observation.source_kind)}</p>
          </div>
          {status === 'pending' ? (
            <>
              <Button variant="quiet" onClick={() => mark('discarded')}>
                Discard
              </Button>
              <Button onClick={() => promote(false)}>Promote</Button>
            </>
          ) : (
            <>
              {observation.vouched ? (
                <Badge label="On your word" />
              ) : (
                <Badge label={observationStatus[status].label} tone={observationStatus[status].tone} />
              )}
              <Button variant="quiet" onClick={() => mark('pending')}>
                Take back
              </Button>
            </>
          )}
        </div>
        <RecordCode record={observation} />
        {refusal && status === 'pending' && (
          <PromotionRefusal threadId={threadId} refusal={refusal} onOverrule={() => promote(true)} />
        )}
        <Failure error={error} />
      </div>
    </li>
  );
}

export function Observations({ threadId }: { threadId: string }) {
  const { observations = [] } = usePlan().state;
  return (
    <Section title="Observations" count={observations.length}>
      {observations.length === 0 ? (
        <p className="placeholder">What the model notices waits here, to be promoted or discarded.</p>
      ) : (
        <Paged items={observations} pageSize={10} className="card divided">
          {(observation) => <ObservationRow key={observation.id} observation={observation} threadId={threadId} />}
        </Paged>
      )}
    </Section>
  );
}
