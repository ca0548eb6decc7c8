import type { AppServerClient, Result } from '@epiphany/app-server-protocol';
import type { CodeRef } from '@epiphany/protocol';
import { Anchor } from 'lucide-react';
import { useMemo } from 'react';
import { freshnessOf, lineRange } from '../data/records.js';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { Loaded } from '../ui/loading.js';
import { Paged } from '../ui/paged.js';
import { Badge } from '../ui/status.js';
import { freshnessStatus } from '../ui/statuses.js';
import { CodeRows } from './code-block.js';
import { FilePath } from './file-path.js';
import { FolderSample } from './folder-sample.js';
import { languageOf } from './highlight.js';
import { comparisonRows, listingRows } from './rows.js';
import { Surroundings } from './surroundings.js';

const FIRST_ROWS = 22;
/** An anchor shorter than this, such as a signature, says little without the lines after it. */
const FEW_ROWS = 4;

function AnchorText({
  code: { ref, before, now },
  about,
}: {
  code: Result<'workspace/epiphany/code'>;
  about?: string;
}) {
  const { path, freshness = 'fresh', start_line: line = 1 } = ref;
  const rows = useMemo(() => {
    if (now === null) return before === null ? [] : listingRows(before, undefined, 'removed');
    const changes = freshness !== 'fresh' && before !== null ? comparisonRows(before, now, line) : [];
    return changes.length > 0 ? changes : listingRows(now, line);
  }, [freshness, before, now, line]);
  if (freshness === 'fresh' && now === null) return about && <FolderSample folder={path} about={about} />;
  if (freshness === 'fresh' && ref.start_line && rows.length < FEW_ROWS) {
    return <Surroundings path={path} start={line} end={ref.end_line} before={2} after={10} />;
  }
  return (
    <>
      {freshness === 'stale' && before === null && (
        <p className="remark faint">
          The text as it was anchored is not on this computer, so the change cannot be shown.
        </p>
      )}
      {rows.length > 0 && <CodeRows rows={rows} language={languageOf(path)} firstRows={FIRST_ROWS} />}
    </>
  );
}

function AnchoredCode({ codeRef, about }: { codeRef: CodeRef; about?: string }) {
  const { path, start_line: start, end_line: end, freshness = 'fresh', note } = codeRef;
  // A further edit to stale code leaves the state as it is, so no notification tells of it.
  const everyMs = freshness === 'stale' ? 2000 : undefined;
  const code = useRequest('workspace/epiphany/code', { ref: codeRef }, { everyMs, keepPrevious: true });
  return (
    <li className="anchored-code card divided">
      <header className="row">
        <FilePath path={path} lines={lineRange(start, end)} />
        <Badge {...freshnessStatus[freshness]} />
      </header>
      {note && <p className="remark soft prose">{note}</p>}
      <Loaded query={code}>{(answer) => <AnchorText code={answer} about={about} />}</Loaded>
    </li>
  );
}

const explanations = {
  stale: 'The code has changed. Reanchor if this still holds.',
  missing: 'Some of the code that this describes is gone.',
};

/** A record's code, with what changed under it and the means to accept that. `about` picks samples of a folder. */
export function Anchors({ record, about }: { record: { id: string; code_refs?: CodeRef[] }; about?: string }) {
  const { thread } = useScope();
  const { run, busy, error } = useAction();
  const freshness = freshnessOf(record);
  const ids = [record.id];
  const reanchor = (client: AppServerClient): Promise<unknown> =>
    thread
      ? client.request('thread/epiphany/update', { threadId: thread.id, patch: { reanchor: ids } })
      : client.request('workspace/epiphany/reanchor', { ids });
  const action = record.code_refs?.some((ref) => ref.freshness === 'stale') && (
    <Button icon={Anchor} busy={busy} onClick={() => run(reanchor)}>
      Reanchor
    </Button>
  );
  return (
    <div className="stack">
      {freshness !== 'fresh' && (
        <Callout tone="warn" action={action}>
          {explanations[freshness]}
        </Callout>
      )}
      <Failure error={error} />
      <Paged items={record.code_refs ?? []} pageSize={5} className="stack">
        {(ref, index) => <AnchoredCode key={index} codeRef={ref} about={index === 0 ? about : undefined} />}
      </Paged>
    </div>
  );
}
