import type { LedgerRequest } from '@epiphany/protocol';
import { CircleDot } from 'lucide-react';
import { Link } from '../app/navigation.js';
import { FilePath } from '../code/file-path.js';
import { useAction } from '../data/use-action.js';
import { Callout, Failure } from '../ui/callout.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Segmented } from '../ui/segmented.js';
import { StatusIcon, type Status } from '../ui/status.js';
import { turnStatus } from '../ui/statuses.js';
import { humanise } from '../ui/wording.js';
import { usePlan } from './use-plan.js';

const requestStatus: Record<LedgerRequest['status'], Status> = {
  open: { label: 'Open', icon: CircleDot, tone: 'accent' },
  answered: { ...turnStatus.completed, label: 'Answered' },
  interrupted: turnStatus.interrupted,
  failed: turnStatus.failed,
};

const modes = [
  ['observe', 'Observe'],
  ['enforce', 'Enforce'],
] as const;

const modeEffects = {
  observe: 'Only what a rule protects is blocked. Writes that nothing explains are counted.',
  enforce: 'A patch is refused without an intent that covers it, or if it touches code under a stale claim.',
};

function Mode({ threadId }: { threadId: string }) {
  const { mode, churn, intent } = usePlan().state;
  const { run, error } = useAction();
  const current = mode?.name ?? 'observe';
  const change = (name: typeof current): void =>
    run((client) => client.request('thread/epiphany/update', { threadId, patch: { mode: { name } } }));
  return (
    <Section title="Mode" action={<Segmented label="Mode" options={modes} value={current} onChange={change} />}>
      <p className="faint">{modeEffects[current]}</p>
      {intent && <Callout tone="neutral">Intent: {intent.reason}</Callout>}
      {churn?.warning && <Callout tone="warn">{churn.warning}</Callout>}
      <Failure error={error} />
    </Section>
  );
}

/** What the harness has recorded by itself, newest first, and the model's working notes. */
export function Ledger({ threadId }: { threadId: string }) {
  const { ledger: { requests = [], files = [], uncertain_files: uncertain = [] } = {}, scratch } = usePlan().state;
  const step = (turnId: string) => ({ threadId, view: 'timeline' as const, params: { step: turnId } });
  const notes = [
    ['Summary', scratch?.summary],
    ['Hypothesis', scratch?.hypothesis],
    ['Next probe', scratch?.next_probe],
  ].filter(([, text]) => text);
  return (
    <aside className="ledger side-panel scroll stack" aria-label="Ledger">
      <Mode threadId={threadId} />
      {notes.length > 0 && (
        <Section title="Working notes">
          {notes.map(([label, text]) => (
            <p key={label} className="prose">
              <span className="faint">{label}</span>
              <br />
              {text}
            </p>
          ))}
        </Section>
      )}
      <Section title="Requests" count={requests.length}>
        {requests.length === 0 && <p className="faint">Each request is listed here, with how it ended.</p>}
        <Paged items={requests.toReversed()} pageSize={8} className="record-list">
          {({ turn_id: turnId, text, status }, index) => (
            <li key={index}>
              <Link className="list-row" to={step(turnId)} title={text}>
                <StatusIcon {...requestStatus[status]} />
                <span className="truncate">{text}</span>
              </Link>
            </li>
          )}
        </Paged>
      </Section>
      <Section title="Changed files" count={files.length}>
        {files.length === 0 && <p className="faint">This thread has changed no file.</p>}
        <Paged items={files.toReversed()} pageSize={12} className="record-list">
          {({ turn_id: turnId, path, change }) => (
            <li key={path}>
              <Link className="list-row" to={step(turnId)}>
                <FilePath path={path} />
                <span className="faint">{humanise(change)}</span>
              </Link>
            </li>
          )}
        </Paged>
      </Section>
      {uncertain.length > 0 && (
        <Section title="Changed by a command or by someone else" count={uncertain.length}>
          <Paged items={uncertain.toReversed()} pageSize={6} className="record-list">
            {({ turn_id: turnId, path, command }) => (
              <li key={path}>
                <Link className="list-row" to={step(turnId)} title={`Changed while ${command} ran`}>
                  <FilePath path={path} />
                </Link>
              </li>
            )}
          </Paged>
        </Section>
      )}
    </aside>
  );
}
