import { CircleAlert, X } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { ApprovalCard } from '../chat/approval-card.js';
import { FilePane } from '../code/file-pane.js';
import type { Connection } from '../data/connection.js';
import { ScopeContext, type Scope, type Workspace } from '../data/scope.js';
import type { Approval } from '../data/use-approvals.js';
import { ThreadContext, useThread } from '../data/use-thread.js';
import { useWaitingThreads } from '../data/use-waiting-threads.js';
import type { Warnings } from '../data/use-warnings.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { Loading } from '../ui/loading.js';
import { baseName } from '../ui/wording.js';
import { Link } from './navigation.js';
import type { Route } from './route.js';
import { TopBar } from './top-bar.js';
import { CurrentView, tabs } from './views.js';

export const RESTART_HINT = 'If epiphany ui was stopped, start it again and open the address that it prints.';
const FAILURES_BEFORE_HINT = 3;

interface ShellProps {
  route: Route;
  workspace: Workspace;
  connection: Connection;
  approvals: Approval[];
  warnings: Warnings;
}

function ThreadError({ error }: { error: string }) {
  const back = (
    <Link className="button" to={{ view: 'map' }}>
      Go to the workspace
    </Link>
  );
  return (
    <EmptyState icon={CircleAlert} title="This thread cannot be opened" action={back}>
      {error}
    </EmptyState>
  );
}

export function Shell({ route, workspace, connection, approvals, warnings }: ShellProps) {
  const { threadId, view } = route;
  const followed = useThread(threadId);
  const { thread: loaded, name, held, runningChecks, error } = followed.facts;
  const thread = useMemo(() => (loaded && name ? { ...loaded, name } : loaded), [loaded, name]);
  const { live } = connection;
  const isGone = connection.failures >= FAILURES_BEFORE_HINT;
  const state = threadId ? followed.facts.state : (workspace.map ?? undefined);
  const lastTurn = followed.transcript.turns.at(-1);
  const lastTurnId = lastTurn?.id;
  const runningTurnId = lastTurn?.status === 'inProgress' ? lastTurnId : undefined;
  const scope = useMemo(
    (): Scope => ({
      workspace,
      thread,
      state,
      held,
      live,
      runningChecks: (!isGone && runningChecks) || [],
      lastTurnId,
      runningTurnId,
    }),
    [workspace, thread, state, held, live, isGone, runningChecks, lastTurnId, runningTurnId],
  );
  const approval = approvals.find((waiting) => waiting.threadId === threadId);
  const waitingElsewhere = useWaitingThreads(workspace.cwd).filter((id) => id !== threadId).length;
  const asks = approval !== undefined || waitingElsewhere > 0;

  // On loopback, a server that refuses connections has ended, and its turns and commands with it.
  const { dispatch } = followed;
  useEffect(() => {
    if (isGone && !held) dispatch({ type: 'serverGone' });
  }, [isGone, held, dispatch]);
  useEffect(() => {
    document.title = `${asks ? 'Approval needed' : tabs[view].label} · ${baseName(workspace.cwd)} · Epiphany`;
  }, [asks, view, workspace.cwd]);

  const warning = [...new Set(['', threadId ?? ''].flatMap((key) => warnings.byThread[key] ?? []))].join('\n');
  const dismiss = <Button variant="quiet" icon={X} label="Dismiss" onClick={() => warnings.dismiss(threadId ?? '')} />;
  return (
    <ScopeContext value={scope}>
      <ThreadContext value={followed}>
        <div className="shell">
          <TopBar route={route} waitingElsewhere={waitingElsewhere} />
          <div className="banners">
            {isGone && (
              <Callout tone="bad">
                The connection is lost, so this may be out of date, and what you type now stays in this browser.{' '}
                {RESTART_HINT}
              </Callout>
            )}
            {warning && (
              <Callout tone="warn" action={dismiss}>
                {warning}
              </Callout>
            )}
          </div>
          <main aria-label={tabs[view].label}>
            {error ? (
              <ThreadError error={error} />
            ) : threadId && !thread ? (
              <Loading />
            ) : (
              <CurrentView route={route} approval={view === 'chat' ? approval : undefined} />
            )}
            {route.params?.file && <FilePane path={route.params.file} lines={route.params.lines} />}
          </main>
          {approval && view !== 'chat' && (
            <div className="approval-dock">
              <ApprovalCard approval={approval} />
            </div>
          )}
        </div>
      </ThreadContext>
    </ScopeContext>
  );
}
