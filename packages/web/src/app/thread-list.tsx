import { Archive, Folder, Search } from 'lucide-react';
import { useState } from 'react';
import { useScope } from '../data/scope.js';
import { listThreads } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { moveWithArrows, onKey } from '../ui/keys.js';
import { Loaded } from '../ui/loading.js';
import { Link, navigate } from './navigation.js';
import type { View } from './route.js';
import { StartThreadButton } from './start-thread-button.js';
import { ThreadRow } from './thread-row.js';

const LISTED_THREADS = 50;

export function ThreadList({ view, onChoose }: { view: View; onChoose: () => void }) {
  const { workspace, thread: current } = useScope();
  const [term, setTerm] = useState('');
  const [archived, setArchived] = useState(false);
  const filter = { searchTerm: term.trim() || undefined, archived };
  const threads = useQuery(
    JSON.stringify(filter),
    async (client) => ({ ...(await listThreads(client, workspace.cwd, LISTED_THREADS, filter)), archived }),
    { everyMs: 2000, keepPrevious: true },
  );
  const { run, error } = useAction();
  // Enter can be quicker than the list, so it asks for itself.
  const openFirst = (): void =>
    run(async (client) => {
      const [first] = (await listThreads(client, workspace.cwd, 1, filter)).data;
      if (!first) return;
      onChoose();
      navigate({ threadId: first.id, view });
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
            onKeyDown={onKey('Enter', openFirst)}
          />
        </label>
        <StartThreadButton view="chat" variant="primary" />
      </div>
      <Failure error={error} />
      <div className="scroll">
        <Link data-stop className="list-row" to={{ view }} aria-current={!current || undefined} onClick={onChoose}>
          <Folder />
          <span className="grow">Workspace</span>
          <span className="faint">The shared map, with no thread</span>
        </Link>
        <header className="row">
          <h2 className="faint grow">{archived ? 'Archived threads' : 'Threads'}</h2>
          <Button variant="quiet" icon={Archive} aria-pressed={archived} onClick={() => setArchived(!archived)}>
            Archived
          </Button>
        </header>
        <Loaded query={threads}>
          {({ data, nextCursor, archived: isArchived }) => (
            <>
              <ul>
                {data.map((thread) => (
                  <ThreadRow
                    key={thread.id}
                    archived={isArchived}
                    onChanged={threads.reload}
                    {...{ thread, view, onChoose }}
                  />
                ))}
              </ul>
              {data.length === 0 && <p className="faint">{term ? 'No thread matches.' : 'None in this workspace.'}</p>}
              {nextCursor && <p className="faint">These are the latest. Type to find an older one.</p>}
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}
