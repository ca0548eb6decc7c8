import type { FileChange } from '@epiphany/protocol';
import { PanelRight } from 'lucide-react';
import { useMemo } from 'react';
import { amended, navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { Button } from '../ui/button.js';
import { Disclosure } from '../ui/disclosure.js';
import { Paged } from '../ui/paged.js';
import { Badge } from '../ui/status.js';
import { relativePath } from '../ui/wording.js';
import { CodeRows } from './code-block.js';
import { languageOf } from './highlight.js';
import { changeRows } from './rows.js';

const OPEN_FILES = 3;

interface Place {
  cwd: string;
  /** The workspace's files have these changes, so they can be opened. */
  made?: boolean;
}

function FileDiff({ change, cwd, made, openByDefault }: Place & { change: FileChange; openByDefault: boolean }) {
  const rows = useMemo(() => changeRows(change), [change]);
  const count = (kind: string): number => rows.filter((row) => row.kind === kind).length;
  const { kind } = change;
  // A specialist's changes are made in its copy.
  const isHere = useScope().workspace.cwd === cwd;
  const file = relativePath((kind.type === 'update' && kind.move_path) || change.path, cwd);
  const line = kind.type === 'update' ? /^@@ \S+ \+(\d+)/m.exec(change.diff)?.[1] : undefined;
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
      {made && isHere && kind.type !== 'delete' && !file.startsWith('/') && (
        <Button
          variant="quiet"
          icon={PanelRight}
          label="Open the whole file"
          onClick={() => navigate(amended({ file, lines: line }))}
        />
      )}
    </>
  );
  return (
    <Disclosure className="card" summary={summary} openByDefault={openByDefault && rows.length > 0}>
      <CodeRows rows={rows} language={languageOf(change.path)} />
    </Disclosure>
  );
}

export function FileChanges({ changes, ...place }: Place & { changes: FileChange[] }) {
  return (
    <Paged items={changes} pageSize={20} className="stack">
      {(change, index) => (
        <li key={change.path}>
          <FileDiff change={change} {...place} openByDefault={index < OPEN_FILES} />
        </li>
      )}
    </Paged>
  );
}
