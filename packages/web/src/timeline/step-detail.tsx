import type { RewindReport, TimelineEntry } from '@epiphany/protocol';
import { GitFork, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { navigate } from '../app/navigation.js';
import { FinishLine } from '../chat/finish-line.js';
import { FileChanges } from '../code/file-changes.js';
import { FilePath } from '../code/file-path.js';
import { useScope, useThreadFolder } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { CheckOutput } from '../plan/check.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Disclosure } from '../ui/disclosure.js';
import { Loaded } from '../ui/loading.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Badge } from '../ui/status.js';
import { exitStatus, ruleStanding } from '../ui/statuses.js';
import { moment } from '../ui/wording.js';
import { Revisions } from './revisions.js';
import { RewindDialog } from './rewind-dialog.js';
import { outcomeOf, stepTitle } from './steps.js';

export interface StepProps {
  threadId: string;
  step: TimelineEntry;
  /** Hears what a rewind did, or each of some redos. */
  onRewound: (reports: RewindReport[]) => void;
}

function TurnActions({ threadId, turnId, step, onRewound }: StepProps & { turnId: string }) {
  const { held, runningTurnId } = useScope();
  const [rewinding, setRewinding] = useState(false);
  const { run, busy, error } = useAction();
  const fork = (): void =>
    run(async (client) => {
      const { thread } = await client.request('thread/fork', { threadId, lastTurnId: turnId, excludeTurns: true });
      navigate({ threadId: thread.id, view: 'chat' });
    });
  const obstacle = held
    ? 'Another process runs this thread, so it cannot be rewound here.'
    : runningTurnId && 'A turn is running. Stop it to rewind.';
  return (
    <>
      <div className="row wrap">
        {step.kind === 'user' && (
          <Button icon={Undo2} disabled={Boolean(obstacle)} onClick={() => setRewinding(true)}>
            Rewind to before this
          </Button>
        )}
        <Button icon={GitFork} busy={busy} disabled={step.status === 'inProgress'} onClick={fork}>
          Fork from here
        </Button>
        <span className="faint">{obstacle}</span>
      </div>
      <Failure error={error} />
      {rewinding && (
        <RewindDialog
          threadId={threadId}
          beforeTurnId={turnId}
          onRewound={(report) => onRewound([report])}
          onClose={() => setRewinding(false)}
        />
      )}
    </>
  );
}

function TurnFiles({ threadId, step }: Omit<StepProps, 'onRewound'>) {
  const cwd = useThreadFolder();
  const diff = useRequest('thread/epiphany/diff', { threadId, turnId: step.turnId }, { refreshOn: step });
  return <Loaded query={diff}>{({ changes }) => <FileChanges changes={changes} cwd={cwd} made />}</Loaded>;
}

export function StepDetail(props: StepProps) {
  const { threadId, step } = props;
  const { turnId, requests, files, uncertainFiles = [], revisions, checks } = step;
  const isSpecialist = Boolean(useScope().thread?.parentThreadId);
  return (
    <article className="step-detail stack">
      <header className="stack">
        <div className="row faint">
          {turnId ? <Badge {...outcomeOf(step)} /> : <Badge label="Between turns" />}
          {moment(step.at)}
        </div>
        <h2 className="title prose">{stepTitle(step)}</h2>
        {requests.slice(1).map((steer, index) => (
          <p key={index} className="soft prose">
            <span className="faint">Steered: </span>
            {steer}
          </p>
        ))}
        <Failure error={step.error} />
        {step.finish && <FinishLine finish={step.finish} />}
        {turnId && !isSpecialist && <TurnActions {...props} turnId={turnId} />}
      </header>
      {files.length > 0 && (
        <Section title="Files" count={files.length}>
          <TurnFiles threadId={threadId} step={step} />
        </Section>
      )}
      {uncertainFiles.length > 0 && (
        <Section title="Changed by a command or by someone else" count={uncertainFiles.length}>
          <Paged items={uncertainFiles} pageSize={12} className="preview-list card divided">
            {({ path }) => (
              <li key={path}>
                <FilePath path={path} />
              </li>
            )}
          </Paged>
        </Section>
      )}
      {checks.length > 0 && (
        <Section title="Checks" count={checks.length}>
          {checks.map(({ id, command, exit_code: exitCode, blocked }) => (
            <Disclosure
              key={id}
              className="card"
              summary={
                <>
                  <code className="grow truncate">{command}</code>
                  {exitCode !== undefined && <Badge {...(blocked ? ruleStanding.blocked : exitStatus(exitCode))} />}
                </>
              }
            >
              <CheckOutput threadId={threadId} evidenceId={id} />
            </Disclosure>
          ))}
        </Section>
      )}
      {revisions.length > 0 && (
        <Section title="State changes" count={revisions.length}>
          <Revisions threadId={threadId} revisions={revisions} />
        </Section>
      )}
      {files.length + uncertainFiles.length + checks.length + revisions.length === 0 && (
        <p className="placeholder">No file was changed, no check was run, and the state stayed as it was.</p>
      )}
    </article>
  );
}
