import type { AppServerClient } from '@epiphany/app-server-protocol';
import { Redo2 } from 'lucide-react';
import { FilePath } from '../code/file-path.js';
import { useScope } from '../data/scope.js';
import { takeThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Loaded } from '../ui/loading.js';
import { Badge } from '../ui/status.js';
import { moment, plural } from '../ui/wording.js';
import { FilesPreview, LeftoverLists, PreviewList } from './report-lists.js';
import type { StepProps } from './step-detail.js';
import { stepTitle } from './steps.js';

function RedoPreview({ threadId }: { threadId: string }) {
  const preview = useRequest('thread/epiphany/previewRewind', { threadId, redo: true }, { everyMs: 3000 });
  return (
    <Loaded query={preview}>
      {(data) => (
        <FilesPreview
          report={data}
          title="Files that undoing it restores"
          leftTitle="Files that undoing it leaves alone"
        />
      )}
    </Loaded>
  );
}

export function RewindStep({ threadId, step, redos, onRewound }: StepProps & { redos: number | null }) {
  const { held } = useScope();
  const { run, busy, error } = useAction();
  const redo = async (client: AppServerClient): Promise<void> => {
    await takeThread(client, threadId);
    const reports = [];
    for (let left = redos ?? 0; left > 0; left--)
      reports.push(await client.request('thread/epiphany/redo', { threadId }));
    onRewound(reports);
  };
  const later =
    redos && redos > 1
      ? `This also undoes the ${plural(redos - 1, 'rewind')} after it.`
      : 'This works until the next turn.';
  return (
    <article className="step-detail stack">
      <header className="stack">
        <div className="row faint">
          <Badge label="Rewind" tone="accent" />
          {moment(step.at)}
        </div>
        <h2 className="title prose">{stepTitle(step)}</h2>
        <div className="row wrap">
          {redos && (
            <Button icon={Redo2} busy={busy} disabled={held} onClick={() => run(redo)}>
              Undo the rewind
            </Button>
          )}
          <span className="faint">
            {redos
              ? held
                ? 'Another process runs this thread.'
                : later
              : 'A turn has run since, so this rewind stands.'}
          </span>
        </div>
        <Failure error={error} />
      </header>
      <PreviewList title="Turns that went" items={step.requests}>
        {(request) => <p className="truncate">{request}</p>}
      </PreviewList>
      {step.rewind?.left && <LeftoverLists title="Files that were left alone" left={step.rewind.left} />}
      {redos === 1 ? (
        <RedoPreview threadId={threadId} />
      ) : (
        <PreviewList title="Files that were put back" items={step.files}>
          {({ path }) => <FilePath path={path} />}
        </PreviewList>
      )}
    </article>
  );
}
