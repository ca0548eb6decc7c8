import type { FileChange } from '@epiphany/protocol';
import { useMemo } from 'react';
import { Disclosure } from '../ui/disclosure.js';
import { Paged } from '../ui/paged.js';
import { Badge } from '../ui/status.js';
import { relativePath } from '../ui/wording.js';
import { CodeRows } from './code-block.js';
import { languageOf } from './highlight.js';
import { changeRows } from './rows.js';

const OPEN_FILES = 3;

function FileDiff({ change, cwd, openByDefault }: { change: FileChange; cwd: string; openByDefault: boolean }) {
  const rows = useMemo(() => changeRows(change), [change]);
  const count = (kind: string): number => rows.filter((row) => row.kind === kind).length;
  const { kind } = change;
  const summary = (
    <>
      <code className="truncate">
        {relativePath(change.path, cwd)}
        {kind.type === 'update' && kind.move_path && ` → ${relativePath(kind.move_path, cwd)}`}
      </code>
      {kind.type !== 'update' && <Badge label={kind.type === 'add' ? 'Added' : 'Deleted'} />}
      <span className="diff-count">
        <ins>+{count('added')}</ins> <del>−{count('removed')}</del>
      </span>
    </>
  );
  return (
    <Disclosure className="card" summary={summary} openByDefault={openByDefault && rows.length > 0}>
      <CodeRows rows={rows} language={languageOf(change.path)} />
    </Disclosure>
  );
}

export function FileChanges({ changes, cwd }: { changes: FileChange[]; cwd: string }) {
  return (
    <Paged items={changes} pageSize={20} className="stack">
      {(change, index) => (
        <li key={change.path}>
          <FileDiff change={change} cwd={cwd} openByDefault={index < OPEN_FILES} />
        </li>
      )}
    </Paged>
  );
}
