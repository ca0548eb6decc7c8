import './timeline.css';
import type { RewindReport } from '@epiphany/protocol';
import { History, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Link, navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { useQuery } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { moveWithArrows } from '../ui/keys.js';
import { Loaded } from '../ui/loading.js';
import { plural } from '../ui/wording.js';
import { RewindStep } from './rewind-step.js';
import { StepDetail } from './step-detail.js';
import { StepRow } from './step-row.js';
import { loadSteps, stepIdOf } from './steps.js';

const PAGE = 50;
const NAMED = 3;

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

/** The files that a rewind or a redo has just left alone. */
function Leftovers({ reports, onDismiss }: { reports: RewindReport[]; onDismiss: () => void }) {
  const skipped = new Map(reports.flatMap(({ skipReasons }) => Object.entries(skipReasons)));
  if (skipped.size === 0) return null;
  const named = [...skipped].slice(0, NAMED).map(([path, reason]) => `${path}: ${reason}`);
  const more = skipped.size > NAMED ? ['…'] : [];
  return (
    <div className="banners">
      <Callout tone="warn" action={<Button variant="quiet" icon={X} label="Dismiss" onClick={onDismiss} />}>
        {[`${plural(skipped.size, 'file')} left alone.`, ...named, ...more].join('\n')}
      </Callout>
    </div>
  );
}

function Timeline({ threadId, stepId }: { threadId: string; stepId?: string }) {
  const scope = useScope();
  const [count, setCount] = useState(PAGE);
  const [reports, setReports] = useState<RewindReport[]>([]);
  const news = useMemo(() => [scope, count], [scope, count]);
  const query = useQuery(threadId, (client) => loadSteps(client, threadId, count, stepId), { refreshOn: news });
  const onRewound = (made: RewindReport[]): void => {
    setReports(made);
    navigate({ threadId, view: 'timeline' }, 'replace');
  };

  return (
    <div className="timeline-view">
      <Leftovers reports={reports} onDismiss={() => setReports([])} />
      <Loaded query={query}>
        {({ steps, hasOlder }) => {
          // What the user wrote is put back just after a rewind, which is still the news.
          const latest = steps[0]?.kind === 'update' && steps[1]?.rewind?.redos ? steps[1] : steps[0];
          const selected = steps.find((step) => stepIdOf(step) === stepId) ?? latest;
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
                {selected.rewind ? (
                  <RewindStep threadId={threadId} step={selected} redos={selected.rewind.redos} onRewound={onRewound} />
                ) : (
                  <StepDetail threadId={threadId} step={selected} onRewound={onRewound} />
                )}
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
