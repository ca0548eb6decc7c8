import { useMemo } from 'react';
import { useRequest } from '../data/use-query.js';
import { Loaded } from '../ui/loading.js';
import { CodeRows } from './code-block.js';
import { listingRows } from './rows.js';

interface SurroundingsProps {
  path: string;
  /** The lines to single out, if any. */
  start?: number;
  end?: number;
  /** How many lines to add on each side. */
  before: number;
  after: number;
}

/** Some lines of a file, among those around them. */
export function Surroundings({ path, start = 0, end = start, before, after }: SurroundingsProps) {
  const first = Math.max(1, start - before);
  const code = useRequest(
    'workspace/epiphany/code',
    { ref: { path, start_line: first, end_line: end + after } },
    { everyMs: 3000 },
  );
  const text = code.data?.now;
  const rows = useMemo(
    () =>
      listingRows(text ?? '', first).map((row, index) => ({
        ...row,
        singled: first + index >= start && first + index <= end,
      })),
    [text, first, start, end],
  );
  return (
    <Loaded query={code}>
      {({ now }) =>
        now === null ? (
          <p className="remark faint">This file cannot be shown as text.</p>
        ) : (
          <CodeRows rows={rows} path={path} firstRows={120} />
        )
      }
    </Loaded>
  );
}
