import { ChevronsUpDown, Folder, GitFork, MessageSquare, Search } from 'lucide-react';
import { useState } from 'react';
import { useProvided, useScope } from '../data/scope.js';
import { listThreads, threadTitle } from '../data/threads.js';
import { useQuery } from '../data/use-query.js';
import { ThreadContext } from '../data/use-thread.js';
import { Dialog } from '../ui/dialog.js';
import { moveWithArrows } from '../ui/keys.js';
import { Loaded } from '../ui/loading.js';
import { baseName, inputText, moment } from '../ui/wording.js';
import { Link } from './navigation.js';
import type { View } from './route.js';
import { StartThreadButton } from './start-thread-button.js';

const LISTED_THREADS = 50;

function ThreadList({ view, onChoose }: { view: View; onChoose: () => void }) {
  const { workspace, thread: current } = useScope();
  const [term, setTerm] = useState('');
  const threads = useQuery(term, (client) => listThreads(client, workspace.cwd, LISTED_THREADS, term || undefined), {
    everyMs: 2000,
    keepPrevious: true,
  });
  return (
    <div className="stack thread-list" onKeyDown={moveWithArrows}>
      <div className="row wrap">
        <label className="input row grow">
          <Search />
          <input
            data-stop
            aria-label="Find a thread"
            placeholder="Find a thread"
            value={term}
            onChange={(event) => setTerm(event.target.value)}
          />
        </label>
        <StartThreadButton view="chat" variant="primary" />
      </div>
      <div className="scroll">
        <Link data-stop className="list-row" to={{ view }} aria-current={!current || undefined} onClick={onChoose}>
          <Folder />
          <span className="grow">Workspace</span>
          <span className="faint">The shared map, with no thread</span>
        </Link>
        <h2 className="faint">Threads</h2>
        <Loaded query={threads}>
          {({ data, nextCursor }) => (
            <>
              {data.map((thread) => (
                <Link
                  key={thread.id}
                  data-stop
                  className="list-row"
                  to={{ threadId: thread.id, view }}
                  aria-current={thread.id === current?.id || undefined}
                  onClick={onChoose}
                >
                  {thread.forkedFromId ? <GitFork aria-label="Fork" /> : <MessageSquare />}
                  <span className="grow truncate">{threadTitle(thread)}</span>
                  <span className="faint">{moment(thread.updatedAt)}</span>
                </Link>
              ))}
              {data.length === 0 && (
                <p className="faint">{term ? 'No thread matches.' : 'None yet in this workspace.'}</p>
              )}
              {nextCursor && <p className="faint">These are the latest. Type to find an older one.</p>}
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}

export function ThreadSwitcher({ view }: { view: View }) {
  const { workspace, thread } = useScope();
  const [open, setOpen] = useState(false);
  // A thread that was opened while it was empty has no preview yet.
  const first = useProvided(ThreadContext).transcript.turns[0]?.items.find((item) => item.type === 'userMessage');
  const title = thread && threadTitle({ ...thread, preview: thread.preview || inputText(first?.content ?? []) });
  return (
    <>
      <button
        type="button"
        className="list-row switcher"
        title="Switch thread"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <strong className="truncate">{baseName(workspace.cwd)}</strong>
        <span className="faint" aria-hidden>
          /
        </span>
        <span className="soft truncate">{title ?? 'Workspace'}</span>
        <ChevronsUpDown />
      </button>
      {open && (
        <Dialog label="Threads" onClose={() => setOpen(false)}>
          {(close) => <ThreadList view={view} onChoose={close} />}
        </Dialog>
      )}
    </>
  );
}
