import { type Invariant, standingOf } from '@epiphany/protocol';
import { Pin } from 'lucide-react';
import { latestRun } from '../data/records.js';
import { Callout } from '../ui/callout.js';
import { Badge, StatusIcon } from '../ui/status.js';
import { ruleStanding } from '../ui/statuses.js';
import { Check } from './check.js';
import { EditableList } from './editable-list.js';
import { invariantForm } from './forms.js';
import { PinRule } from './pin-rule.js';
import { RecordCode } from './record-code.js';
import { RuleGuards } from './rule-guards.js';
import { usePlan } from './use-plan.js';

function Rule({ rule }: { rule: Invariant }) {
  const { state, threadId } = usePlan();
  const status = ruleStanding[standingOf(rule)];
  return (
    <>
      <StatusIcon {...status} />
      <div className="grow stack">
        <div className="heading">
          <div className="grow">
            <p className="statement prose">{rule.description}</p>
            {rule.rationale && <p className="soft prose">{rule.rationale}</p>}
          </div>
          {threadId && rule.origin === 'user' && (
            <StatusIcon icon={Pin} tone="neutral" label="Yours: the model cannot change or remove it" />
          )}
          {threadId && <Badge label={rule.scope ? 'Project' : 'This thread'} />}
          <Badge label={status.label} tone={status.tone} />
        </div>
        {rule.check && <Check command={rule.check} invariantId={rule.id} result={latestRun(state, rule.check)} />}
        <RuleGuards rule={rule} />
        {threadId && rule.proposed && (
          <Callout tone="neutral" action={<PinRule threadId={threadId} id={rule.id} />}>
            The model took this from your words.
          </Callout>
        )}
        <RecordCode record={rule} />
      </div>
    </>
  );
}

export function Rules() {
  const { invariants = [] } = usePlan().state;
  return (
    <EditableList
      title="Rules"
      noun="rule"
      records={invariants}
      formOf={invariantForm}
      placeholder="No rules yet. A rule that you add survives every compaction, word for word."
    >
      {(rule) => <Rule rule={rule} />}
    </EditableList>
  );
}
