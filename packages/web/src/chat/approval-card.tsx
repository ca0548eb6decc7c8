import { ShieldQuestion } from 'lucide-react';
import { FileChanges } from '../code/file-changes.js';
import { useProvided, useScope } from '../data/scope.js';
import type { Approval } from '../data/use-approvals.js';
import { ThreadContext } from '../data/use-thread.js';
import { Button } from '../ui/button.js';

/** Characters that would hide or reorder part of a command are spelled out, so that what is approved is what is seen. */
const spellOut = (command: string): string =>
  command.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);

export function ApprovalCard({ approval: { command, cwd, reason, itemId, answer } }: { approval: Approval }) {
  const { workspace } = useScope();
  const item = useProvided(ThreadContext)
    .transcript.turns.at(-1)
    ?.items.find(({ id }) => id === itemId);
  return (
    <section className="approval card stack" role="alert" aria-label="Approval">
      <header className="row">
        <ShieldQuestion />
        <h2>{command === undefined ? 'Make these changes?' : 'Run this command?'}</h2>
        {cwd && cwd !== workspace.cwd && <span className="faint truncate">in {cwd}</span>}
      </header>
      <div className="scroll stack">
        {reason && <p className="soft prose">{reason}</p>}
        {command !== undefined && <pre className="prose">{spellOut(command)}</pre>}
        {item?.type === 'fileChange' && <FileChanges changes={item.changes} cwd={workspace.cwd} />}
      </div>
      <footer className="row">
        <Button variant="quiet" onClick={() => answer('acceptForSession')}>
          Allow for this session
        </Button>
        <span className="grow" />
        <Button onClick={() => answer('decline')}>Decline</Button>
        <Button variant="primary" onClick={() => answer('accept')}>
          Approve
        </Button>
      </footer>
    </section>
  );
}
