import { ShieldQuestion } from 'lucide-react';
import { useEffect, useState } from 'react';
import { FileChanges } from '../code/file-changes.js';
import { useProvided, useScope } from '../data/scope.js';
import type { Answer, Approval } from '../data/use-approvals.js';
import { ThreadContext } from '../data/use-thread.js';
import { Button } from '../ui/button.js';

/** Characters that would hide or reorder part of a command are spelled out, so that what is approved is what is seen. */
const spellOut = (command: string): string =>
  command.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);

/** A card often appears just where the last one was, under a pointer that is still clicking. */
const UNSEEN_MS = 600;

function titleOf(approval: Approval): string {
  if (approval.kind === 'patch') return 'Make these changes?';
  if (approval.kind === 'tool') return spellOut(approval._meta.question ?? 'Call this tool outside the sandbox?');
  return approval.outsideSandbox ? 'Run this command outside the sandbox?' : 'Run this command?';
}

function scopesOf(approval: Approval): ('thread' | 'project')[] {
  if (approval.kind === 'patch') return ['thread'];
  return approval.kind === 'command' || approval._meta.persist ? ['thread', 'project'] : [];
}

function Subject({ approval }: { approval: Approval }) {
  const { workspace } = useScope();
  const item = useProvided(ThreadContext)
    .transcript.turns.at(-1)
    ?.items.find(({ id }) => id === approval.itemId);
  if (approval.kind === 'tool') {
    const { tool_name: tool, tool_params: args } = approval._meta;
    return <pre className="prose">{spellOut(`${approval.serverName}: ${tool}\n${JSON.stringify(args, null, 2)}`)}</pre>;
  }
  if (approval.kind === 'patch')
    return item?.type === 'fileChange' && <FileChanges changes={item.changes} cwd={workspace.cwd} />;
  const prefixes = (approval.proposedPrefixes ?? []).map((words) => `“${words.join(' ')} …”`).join(', ');
  return (
    <>
      <pre className="prose">{spellOut(approval.command)}</pre>
      <p className="faint prose">“Always” allows {prefixes ? spellOut(prefixes) : 'this exact command'}</p>
    </>
  );
}

function Card({ approval }: { approval: Approval }) {
  const { workspace } = useScope();
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), UNSEEN_MS);
    return () => clearTimeout(timer);
  }, []);
  const giving = (answer: Answer) => ({
    disabled: !seen,
    onClick: () => approval.answer(answer),
  });
  return (
    <section className="approval card stack" role="alert" aria-label="Approval">
      <header className="row">
        <ShieldQuestion />
        <h2>{titleOf(approval)}</h2>
        {approval.kind === 'command' && approval.cwd !== workspace.cwd && (
          <span className="faint truncate">in {approval.cwd}</span>
        )}
      </header>
      <div className="scroll stack">
        {approval.kind !== 'tool' && approval.reason && <p className="soft prose">{approval.reason}</p>}
        <Subject approval={approval} />
      </div>
      <footer className="row">
        {scopesOf(approval).map((scope) => (
          <Button key={scope} variant="quiet" {...giving(scope)}>
            Always in this {scope}
          </Button>
        ))}
        <span className="grow" />
        <Button {...giving('decline')}>Decline</Button>
        <Button variant="primary" {...giving('accept')}>
          Approve
        </Button>
      </footer>
    </section>
  );
}

/** Each question gets buttons of its own, so that the keyboard's focus does not pass to the next. */
export const ApprovalCard = ({ approval }: { approval: Approval }) => <Card key={approval.id} approval={approval} />;
