import './agents.css';
import { type AgentTask, isAtWork } from '@epiphany/protocol';
import { Users } from 'lucide-react';
import { useEffect } from 'react';
import { Link, navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { Failure } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { Loading } from '../ui/loading.js';
import { Section } from '../ui/section.js';
import { Badge, StatusIcon } from '../ui/status.js';
import { Ticked } from '../ui/ticked.js';
import { plural } from '../ui/wording.js';
import { agentStatus, COLUMNS } from './statuses.js';
import { TaskDetail } from './task-detail.js';
import { useAgents } from './use-agents.js';

const Nobody = () => (
  <EmptyState icon={Users} title="No specialists here">
    A thread’s agent can hand parts of its work to specialists, which work at the same time, each in a copy. Ask it to
    in the chat.
  </EmptyState>
);

function TaskCard({ task, tasks, activity }: { task: AgentTask; tasks: AgentTask[]; activity: string | undefined }) {
  const { name, role, status, message, reason, depends_on: names = [], files = [], checks = [], tokens } = task;
  const passed = checks.filter(({ exit_code }) => exit_code === 0).length;
  const facts = [
    role,
    files.length > 0 && plural(files.length, 'file'),
    checks.length > 0 && `${passed} of ${plural(checks.length, 'check')} passed`,
    tokens !== undefined && plural(tokens, 'token'),
  ];
  return (
    <>
      <span className="row">
        <strong className="truncate grow">{name}</strong>
        <Badge {...agentStatus[status]} />
      </span>
      <span className="gist soft">
        {(status === 'running' && activity) || (!isAtWork(task) && reason ? <Ticked text={reason} /> : message)}
      </span>
      {tasks
        .filter((other) => names.includes(other.name))
        .map((other) => (
          <span key={other.id} className="row soft">
            <StatusIcon {...agentStatus[other.status]} />
            <span className="truncate">After {other.name}</span>
          </span>
        ))}
      <span className="faint">{facts.filter(Boolean).join(' · ')}</span>
    </>
  );
}

function Board({ threadId, selected }: { threadId: string; selected: string | undefined }) {
  const { query, activities } = useAgents(threadId);
  const tasks = query.data?.data;
  if (!tasks) return query.error ? <Failure error={query.error} /> : <Loading />;
  if (tasks.length === 0) return <Nobody />;
  const open = tasks.find(({ name }) => name === selected);
  return (
    <div className="board-view scroll">
      <div className="board">
        {COLUMNS.map((column) => {
          const inColumn = tasks.filter(({ status }) => agentStatus[status].column === column);
          return (
            <Section key={column} title={column} count={inColumn.length}>
              <div className="board-column stack">
                {inColumn.toReversed().map((task) => (
                  <Link
                    key={task.id}
                    className="card task-card"
                    aria-current={task === open || undefined}
                    to={{ threadId, view: 'agents', params: { task: task.name } }}
                  >
                    <TaskCard task={task} tasks={tasks} activity={activities[task.id]} />
                  </Link>
                ))}
              </div>
            </Section>
          );
        })}
      </div>
      {open && <TaskDetail key={open.id} threadId={threadId} task={open} />}
    </div>
  );
}

/** A thread's specialists by how far they are, and one of them in full. */
export function BoardView({ selected }: { selected: string | undefined }) {
  const { thread } = useScope();
  const [parentId, task] = [thread?.parentThreadId, selected ?? thread?.agentNickname ?? undefined];
  // Only a page that follows the parent hears of its specialists, and gets their questions.
  useEffect(() => {
    if (parentId) navigate({ threadId: parentId, view: 'agents', params: { task } }, 'replace');
  }, [parentId, task]);
  if (parentId) return <Loading />;
  return thread ? <Board threadId={thread.id} selected={selected} /> : <Nobody />;
}
