import { type AgentAction, type AgentTask, isAtWork, isUnfinished } from '@epiphany/protocol';
import { useState } from 'react';
import { Link } from '../app/navigation.js';
import { FileChanges } from '../code/file-changes.js';
import { Markdown } from '../code/markdown.js';
import { useDraft } from '../data/drafts.js';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { Dialog } from '../ui/dialog.js';
import { inPage } from '../ui/keys.js';
import { Section } from '../ui/section.js';
import { Badge } from '../ui/status.js';
import { exitStatus } from '../ui/statuses.js';
import { agentStatus } from './statuses.js';

interface TaskProps {
  threadId: string;
  task: AgentTask;
}

function Actions({ threadId, task }: TaskProps) {
  const { run, busy, error } = useAction();
  const [message, setMessage] = useDraft(`${threadId} message to ${task.id}`);
  const [discarding, setDiscarding] = useState(false);
  const act = (action: AgentAction): void =>
    run(async (client) => {
      const said = action === 'steer' ? message : undefined;
      await client.request('thread/epiphany/agentAction', { threadId, targets: [task.id], action, message: said });
      if (said) setMessage('');
    });
  return (
    <>
      <form className="row wrap" onSubmit={inPage(() => act('steer'))}>
        <input
          className="input grow"
          aria-label={`Message to ${task.name}`}
          placeholder={`Message to ${task.name}`}
          value={message}
          onChange={({ target }) => setMessage(target.value)}
        />
        <Button type="submit" disabled={!message.trim()} busy={busy}>
          Send
        </Button>
        {isAtWork(task) && <Button onClick={() => act('stop')}>Stop</Button>}
        {isUnfinished(task) && <Button onClick={() => act('resume')}>Resume</Button>}
        {isUnfinished(task) && task.copy && <Button onClick={() => act('land')}>Land</Button>}
        {isUnfinished(task) && <Button onClick={() => setDiscarding(true)}>Discard</Button>}
      </form>
      <Failure error={error} />
      {discarding && (
        <Dialog label="Discard" onClose={() => setDiscarding(false)}>
          {(close) => (
            <>
              <h2>Discard the work of {task.name}?</h2>
              <p className="soft">Its copy is removed, and no undo brings it back.</p>
              <div className="row">
                <Button onClick={close}>Keep it</Button>
                <Button variant="primary" onClick={() => (close(), act('discard'))}>
                  Discard for good
                </Button>
              </div>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}

export function TaskDetail({ threadId, task }: TaskProps) {
  const { workspace } = useScope();
  const { id, name, status, reason, message, answer, started, checks = [], tokens } = task;
  const diff = useRequest('thread/epiphany/agentDiff', { threadId, target: id }, { refreshOn: `${status} ${tokens}` });
  const changes = diff.data?.changes ?? [];
  return (
    <article className="task-detail stack" aria-label={name}>
      <header className="row">
        <h2 className="truncate">{name}</h2>
        <Badge {...agentStatus[status]} />
        <span className="grow" />
        {started && (
          <Link className="button quiet" to={{ threadId: id, view: 'chat' }}>
            Transcript
          </Link>
        )}
      </header>
      {reason && <Callout tone="warn">{reason}</Callout>}
      <Actions threadId={threadId} task={task} />
      <Section title="Task">
        <Markdown text={message} />
      </Section>
      {answer && (
        <Section title="Answer">
          <Markdown text={answer} />
        </Section>
      )}
      {checks.length > 0 && (
        <Section title="Checks on the merged result">
          {checks.map(({ command, exit_code }) => (
            <div key={command} className="row">
              <Badge {...exitStatus(exit_code)} />
              <code className="truncate">{command}</code>
            </div>
          ))}
        </Section>
      )}
      <Failure error={diff.error} />
      {changes.length > 0 && (
        <Section title="Changes" count={changes.length}>
          <FileChanges changes={changes} cwd={workspace.cwd} />
        </Section>
      )}
    </article>
  );
}
