import type { AppServerClient, Thread } from '@epiphany/app-server-protocol';
import { Archive, ArchiveRestore, GitFork, MessageSquare, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useDraft } from '../data/drafts.js';
import { useScope } from '../data/scope.js';
import { needsApproval, threadTitle } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Confirm } from '../ui/confirm.js';
import { inPage, onKey } from '../ui/keys.js';
import { Badge, running } from '../ui/status.js';
import { approvalStatus } from '../ui/statuses.js';
import { moment } from '../ui/wording.js';
import { Link, navigate } from './navigation.js';
import type { View } from './route.js';

function Rename({ thread, onDone }: { thread: Thread; onDone: () => void }) {
  const [draft, setDraft] = useDraft(`${thread.id} name`);
  const [name, setName] = useState(draft || threadTitle(thread));
  const { run, busy, error } = useAction();
  const finish = (): void => {
    setDraft('');
    onDone();
  };
  const save = async (client: AppServerClient): Promise<void> => {
    if (!name.trim()) throw new Error('Type a name for the thread.');
    await client.request('thread/name/set', { threadId: thread.id, name });
    finish();
  };

  return (
    <>
      <form className="row" onKeyDown={onKey('Escape', finish)} onSubmit={inPage(() => run(save))}>
        <input
          className="input grow"
          aria-label="Name"
          autoFocus
          value={name}
          onFocus={(event) => event.target.select()}
          onChange={({ target }) => {
            setName(target.value);
            setDraft(target.value);
          }}
        />
        <Button onClick={finish}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </form>
      <Failure error={error} />
    </>
  );
}

interface ThreadRowProps {
  thread: Thread;
  archived: boolean;
  view: View;
  onChoose: () => void;
  onChanged: () => void;
}

export function ThreadRow({ thread, archived, view, onChoose, onChanged }: ThreadRowProps) {
  const threadId = thread.id;
  const isOpen = useScope().thread?.id === threadId;
  const [doing, setDoing] = useState<'rename' | 'delete'>();
  const { run, busy, error } = useAction();
  const isActive = thread.status.type === 'active';
  const done = (): void => {
    setDoing(undefined);
    onChanged();
  };
  const ask = (method: `thread/${'archive' | 'unarchive' | 'delete'}`): void =>
    run(async (client) => {
      await client.request(method, { threadId });
      if (isOpen && method !== 'thread/unarchive') navigate({ view });
      done();
    });

  if (doing === 'rename')
    return (
      <li className="thread-form stack">
        <Rename thread={thread} onDone={done} />
      </li>
    );
  return (
    <li>
      <div className="thread-row row">
        <Link
          data-stop
          className="list-row grow"
          to={{ threadId, view }}
          aria-current={isOpen || undefined}
          onClick={onChoose}
        >
          {thread.forkedFromId ? <GitFork /> : <MessageSquare />}
          <span className="grow truncate">{threadTitle(thread)}</span>
          {thread.forkedFromId && <Badge label="Fork" />}
          {isActive ? (
            <Badge {...(needsApproval(thread) ? approvalStatus : running)} />
          ) : (
            <span className="faint">{moment(thread.updatedAt)}</span>
          )}
        </Link>
        <Button variant="quiet" icon={Pencil} label="Rename" onClick={() => setDoing('rename')} />
        {archived ? (
          <Button variant="quiet" icon={ArchiveRestore} label="Unarchive" onClick={() => ask('thread/unarchive')} />
        ) : (
          <Button
            variant="quiet"
            icon={Archive}
            label="Archive"
            disabled={isActive}
            onClick={() => ask('thread/archive')}
          />
        )}
        <Button variant="quiet" icon={Trash2} label="Delete" disabled={isActive} onClick={() => setDoing('delete')} />
      </div>
      {doing === 'delete' && (
        <Confirm verb="Delete for good" busy={busy} onConfirm={() => ask('thread/delete')} onCancel={done}>
          The thread cannot be brought back. Your files stay as they are.
        </Confirm>
      )}
      <Failure error={error} />
    </li>
  );
}
