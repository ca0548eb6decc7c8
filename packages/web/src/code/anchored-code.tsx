import type { Result } from '@epiphany/app-server-protocol';
import type { CodeRef } from '@epiphany/protocol';
import { useMemo } from 'react';
import { freshnessOfRef } from '../data/records.js';
import { useRequest } from '../data/use-query.js';
import { Failure } from '../ui/callout.js';
import { Loaded, Loading } from '../ui/loading.js';
import { Badge } from '../ui/status.js';
import { freshnessStatus } from '../ui/statuses.js';
import { plural } from '../ui/wording.js';
import { CodeRows } from './code-block.js';
import { FileLink } from './file-link.js';
import { FolderFiles } from './folder-files.js';
import { FolderSample } from './folder-sample.js';
import { splitLines } from './highlight.js';
import { comparisonRows, listingRows } from './rows.js';
import { Surroundings } from './surroundings.js';

const FIRST_ROWS = 22;
/** An anchor shorter than this, such as a signature, says little without the lines after it. */
const FEW_ROWS = 4;

export type Code = Result<'workspace/epiphany/code'>;

const hasChanged = ({ ref }: Code): boolean => ref.freshness !== 'fresh';
const isFolder = (code: Code): boolean => !hasChanged(code) && code.now === null;
const isBrief = (code: Code): boolean =>
  !hasChanged(code) && code.now !== null && Boolean(code.ref.start_line) && splitLines(code.now).length < FEW_ROWS;

function Folder({ path, about }: { path: string; about?: string }) {
  return (
    <Loaded query={useRequest('workspace/epiphany/file', { path }, { everyMs: 5000 })}>
      {(found) =>
        'files' in found && (
          <>
            <p className="remark faint">{plural(found.files.length, 'file')}. Edits to them are not watched.</p>
            <FolderFiles folder={path} files={found.files} pageSize={8} />
            {about && <FolderSample folder={path} about={about} />}
          </>
        )
      }
    </Loaded>
  );
}

function absence({ path, symbol, start_line: line }: CodeRef): string {
  if (symbol) return `Nothing named “${symbol}” was found in ${path}. Check the spelling of both.`;
  return line ? `${path} is not there, or has no line ${line}.` : `There is no file or folder ${path}.`;
}

function AnchorText({ code, about }: { code: Code; about?: string }) {
  const { ref, before, now } = code;
  const { path, freshness, start_line: line = 1 } = ref;
  const rows = useMemo(() => {
    if (now === null) return before === null ? [] : listingRows(before, undefined, 'removed');
    const changes = freshness !== 'fresh' && before !== null ? comparisonRows(before, now, line) : [];
    return changes.length > 0 ? changes : listingRows(now, line);
  }, [freshness, before, now, line]);
  if (isFolder(code)) return <Folder path={path} about={about} />;
  if (isBrief(code)) {
    return (
      <>
        {ref.fingerprint && (
          <p className="remark faint">Only what is marked is watched. The lines around it may have changed.</p>
        )}
        <Surroundings path={path} start={line} end={ref.end_line} before={2} after={10} />
      </>
    );
  }
  if (rows.length === 0) return <p className="remark soft">{absence(ref)}</p>;
  return (
    <>
      {freshness === 'stale' && before === null && (
        <p className="remark faint">
          The text as it was anchored is not on this computer, so the change cannot be shown.
        </p>
      )}
      <CodeRows rows={rows} path={path} firstRows={FIRST_ROWS} />
    </>
  );
}

interface AnchoredCodeProps {
  codeRef: CodeRef;
  /** Its text, or why that cannot be read. */
  code: Code | string | undefined;
  about?: string;
}

export function AnchoredCode({ codeRef, code, about }: AnchoredCodeProps) {
  const known = typeof code === 'object' ? code : undefined;
  const ref = known?.ref ?? codeRef;
  const freshness = freshnessOfRef(ref);
  // "Fresh" would vouch for all that is shown below it.
  const narrower =
    freshness === 'fresh' && known && (isFolder(known) ? 'Folder is there' : isBrief(known) && 'Marked code unchanged');
  return (
    <li className="anchored-code card divided">
      <header className="row">
        <FileLink path={ref.path} start={ref.start_line} end={ref.end_line} />
        {narrower ? <Badge label={narrower} /> : code !== undefined && <Badge {...freshnessStatus[freshness]} />}
      </header>
      {codeRef.note && <p className="remark soft prose">{codeRef.note}</p>}
      {typeof code === 'string' ? (
        <Failure error={code} />
      ) : code ? (
        <AnchorText code={code} about={about} />
      ) : (
        <Loading />
      )}
    </li>
  );
}
