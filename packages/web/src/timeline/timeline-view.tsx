import './timeline.css';
import type { RewindReport } from '@epiphany/protocol';
import { History, Redo2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Link, navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { moveWithArrows } from '../ui/keys.js';
import { Loaded } from '../ui/loading.js';
import { plural } from '../ui/wording.js';
import { StepDetail } from './step-detail.js';
import { StepRow } from './step-row.js';
import { loadSteps, stepIdOf } from './steps.js';

const PAGE = 50;

function NoSteps({ threadId }: { threadId?: string }) {
  const chat = (
    <Link className="button" to={{ threadId, view: 'chat' }}>
      Open the chat
    </Link>
  );
  return (
    <EmptyState
      icon={History}
      title={threadId ? 'Nothing has happened yet' : 'A timeline belongs to a thread'}
      action={chat}
    >
      Each turn appears here with its files, checks and state changes. You can rewind or fork from any of them.
    </EmptyState>
  );
}

function Rewound({ threadId, report, onRedone }: { threadId: string; report: RewindReport; onRedone: () => void }) {
  const { run, busy, error } = useAction();
  const redo = (): void => run((client) => client.request('thread/epiphany/redo', { threadId }).then(onRedone));
  const { restoredPaths, skippedPaths, warnings, complete } = report;
  const action = (
    <Button icon={Redo2} busy={busy} onClick={redo}>
      Undo the rewind
    </Button>
  );
  return (
    <div className="banners">
      <Callout tone={complete ? 'neutral' : 'warn'} action={action}>
        Rewound, with {plural(restoredPaths.length, 'file')} put back.
        {skippedPaths.length > 0 && ` Left alone: ${skippedPaths.join(', ')}.`}
        {warnings.map((warning) => ` ${warning}`)}
      </Callout>
      <Failure error={error} />
    </div>
  );
}

function Timeline({ threadId, stepId }: { threadId: string; stepId?: string }) {
  const scope = useScope();
  const [count, setCount] = useState(PAGE);
  const [rewind, setRewind] = useState<RewindReport>();
  const news = useMemo(() => [scope, count], [scope, count]);
  const query = useQuery(threadId, (client) => loadSteps(client, threadId, count, stepId), { refreshOn: news });
  const onRewound = (report: RewindReport): void => {
    setRewind(report);
    navigate({ threadId, view: 'timeline' }, 'replace');
  };

  return (
    <div className="timeline-view">
      {rewind && <Rewound threadId={threadId} report={rewind} onRedone={() => setRewind(undefined)} />}
      <Loaded query={query}>
        {({ steps, hasOlder }) => {
          const selected = steps.find((step) => stepIdOf(step) === stepId) ?? steps[0];
          if (!selected) return <NoSteps threadId={threadId} />;
          return (
            <div className="timeline">
              <nav className="steps scroll" aria-label="Steps" onKeyDown={(event) => moveWithArrows(event)?.click()}>
                <ol>
                  {steps.map((step) => (
                    <StepRow key={stepIdOf(step)} threadId={threadId} step={step} selected={step === selected} />
                  ))}
                </ol>
                {hasOlder && <Button onClick={() => setCount(steps.length + PAGE)}>Show older steps</Button>}
              </nav>
              <div className="scroll" key={stepIdOf(selected)}>
                <StepDetail threadId={threadId} step={selected} onRewound={onRewound} />
              </div>
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}

export function TimelineView({ stepId }: { stepId?: string }) {
  const { thread } = useScope();
  return thread ? <Timeline threadId={thread.id} stepId={stepId} /> : <NoSteps />;
}
