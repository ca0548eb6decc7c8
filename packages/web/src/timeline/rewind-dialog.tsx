import type { Result } from '@epiphany/app-server-protocol';
import { describeFields, type RewindReport } from '@epiphany/protocol';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { takeThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Dialog } from '../ui/dialog.js';
import { Loaded } from '../ui/loading.js';
import { FilesPreview, PreviewList } from './report-lists.js';

function Preview({ preview }: { preview: Result<'thread/epiphany/previewRewind'> }) {
  const { turns, changedFields, unfinished } = preview;
  return (
    <>
      {unfinished && <p>The last rewind was cut short. This one finishes it.</p>}
      <PreviewList title="Turns that go" items={turns}>
        {({ request }) => <p className="truncate">{request}</p>}
      </PreviewList>
      <FilesPreview report={preview} title="Files that are put back" leftTitle="Files that are left alone" />
      {changedFields.length > 0 && (
        <p>
          <strong>State that is put back: </strong>
          <span className="soft">{describeFields(changedFields)}</span>
        </p>
      )}
    </>
  );
}

interface RewindDialogProps {
  threadId: string;
  beforeTurnId: string;
  onRewound: (report: RewindReport) => void;
  onClose: () => void;
}

export function RewindDialog({ threadId, beforeTurnId, onRewound, onClose }: RewindDialogProps) {
  const [includeUncertain, setIncludeUncertain] = useState(false);
  const request = { threadId, beforeTurnId, includeUncertain };
  const preview = useRequest('thread/epiphany/previewRewind', request, { keepPrevious: true });
  const { run, busy, error } = useAction();
  const rewind = (): void =>
    run(async (client) => {
      await takeThread(client, threadId);
      const options = { restoreFiles: true, keepRules: true, expectedPlanId: preview.data?.planId };
      try {
        onRewound(await client.request('thread/revert', { ...request, ...options }));
      } catch (refusal) {
        preview.reload();
        throw refusal;
      }
    });
  return (
    <Dialog label="Rewind" onClose={onClose}>
      {(close) => (
        <>
          <header>
            <h2 className="title">Rewind to before this turn?</h2>
            <p className="soft">
              The conversation, the state and the files go back together. What you wrote yourself stays.
            </p>
          </header>
          <Loaded query={preview}>{(data) => <Preview preview={data} />}</Loaded>
          {(includeUncertain || Boolean(preview.data?.uncertainPaths.length)) && (
            <label className="row">
              <input
                type="checkbox"
                checked={includeUncertain}
                onChange={(event) => setIncludeUncertain(event.target.checked)}
              />
              Also put back what changed while a command ran, which may be your own work
            </label>
          )}
          <Failure error={error} />
          <footer className="row">
            <Button onClick={close}>Cancel</Button>
            <Button
              variant="primary"
              icon={Undo2}
              busy={busy}
              disabled={!preview.data || preview.pending}
              onClick={rewind}
            >
              Rewind
            </Button>
          </footer>
        </>
      )}
    </Dialog>
  );
}
