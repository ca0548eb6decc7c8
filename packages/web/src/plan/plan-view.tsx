import './plan.css';
import { ListChecks } from 'lucide-react';
import { PlainThread } from '../app/plain-thread.js';
import { StartThreadButton } from '../app/start-thread-button.js';
import { useScope } from '../data/scope.js';
import { Callout } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { Checks } from './checks.js';
import { Ledger } from './ledger.js';
import { Objective } from './objective.js';
import { Observations } from './observations.js';
import { Rules } from './rules.js';
import { Subgoals } from './subgoals.js';

function WorkspaceRules() {
  if (!useScope().state?.invariants?.length) {
    return (
      <EmptyState
        icon={ListChecks}
        title="A plan belongs to a thread"
        action={<StartThreadButton view="plan" variant="primary" />}
      >
        Start one to set an objective and run checks. That needs no model. The project’s rules are under Memory.
      </EmptyState>
    );
  }
  return (
    <div className="scroll">
      <div className="plan stack">
        <Callout tone="neutral" action={<StartThreadButton view="plan" />}>
          Every new thread starts with these rules of the workspace’s map. Start one to edit them or run their checks.
        </Callout>
        <Rules />
      </div>
    </div>
  );
}

export function PlanView() {
  const { thread, state } = useScope();
  if (!thread) return <WorkspaceRules />;
  if (!state) return <PlainThread threadId={thread.id} />;
  return (
    <div className="plan-view">
      <div className="scroll">
        <div className="plan stack">
          <Objective threadId={thread.id} />
          <Subgoals />
          <Rules />
          <Observations threadId={thread.id} />
          <Checks threadId={thread.id} />
        </div>
      </div>
      <Ledger threadId={thread.id} />
    </div>
  );
}
