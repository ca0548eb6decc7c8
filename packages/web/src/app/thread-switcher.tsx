import { ChevronsUpDown, GitFork } from 'lucide-react';
import { useState } from 'react';
import { useProvided, useScope } from '../data/scope.js';
import { threadTitle } from '../data/threads.js';
import { ThreadContext } from '../data/use-thread.js';
import { Dialog } from '../ui/dialog.js';
import { StatusIcon } from '../ui/status.js';
import { approvalStatus } from '../ui/statuses.js';
import { baseName, inputText } from '../ui/wording.js';
import type { View } from './route.js';
import { ThreadList } from './thread-list.js';

export function ThreadSwitcher({ view, waitingElsewhere }: { view: View; waitingElsewhere: number }) {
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
        {thread?.forkedFromId && <GitFork aria-label="Fork" />}
        <span className="soft truncate">{title ?? 'Workspace'}</span>
        {waitingElsewhere > 0 && <StatusIcon {...approvalStatus} label="Approval needed in another thread" />}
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
