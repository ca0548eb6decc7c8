import './chat.css';
import { MessageSquare, PanelRight, Plug } from 'lucide-react';
import { navigate } from '../app/navigation.js';
import { useProvided, useScope } from '../data/scope.js';
import type { Approval } from '../data/use-approvals.js';
import { ThreadContext } from '../data/use-thread.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { ApprovalCard } from './approval-card.js';
import { Composer } from './composer.js';
import { PromptBlock } from './prompt-block.js';
import { TurnList } from './turn-list.js';

function NoTurns({ modelConfigured }: { modelConfigured: boolean }) {
  return modelConfigured ? (
    <EmptyState icon={MessageSquare} title="What shall we work on?">
      As the model works, the map, the plan and the timeline keep up with it.
    </EmptyState>
  ) : (
    <EmptyState icon={Plug} title="No model is set up">
      Run <code>epiphany doctor</code> to see how to add one, then start <code>epiphany ui</code> again. The map, the
      rules and the search work without.
    </EmptyState>
  );
}

export function ChatView({ approval, showBlock }: { approval?: Approval; showBlock: boolean }) {
  const { workspace, thread, held } = useScope();
  const { transcript, facts } = useProvided(ThreadContext);
  const hasTurns = transcript.turns.length > 0;
  const setBlock = (block?: 'shown'): void =>
    navigate({ threadId: thread?.id, view: 'chat', params: { block } }, 'replace');
  return (
    <div className="chat-view">
      <div className="chat">
        {thread && !showBlock && (
          <div className="chat-tools">
            <Button icon={PanelRight} onClick={() => setBlock('shown')}>
              State block
            </Button>
          </div>
        )}
        {thread && hasTurns ? (
          <TurnList threadId={thread.id} askingAbout={approval?.itemId} />
        ) : (
          <NoTurns modelConfigured={workspace.modelConfigured} />
        )}
        <footer className="chat-column stack">
          {approval && <ApprovalCard approval={approval} />}
          {held ? (
            <Callout tone="neutral">
              Another process, such as a terminal chat, runs this thread. You can follow it and edit its state here, but
              not chat in it or rewind it.
            </Callout>
          ) : (
            (workspace.modelConfigured || hasTurns) && <Composer usage={facts.usage} />
          )}
        </footer>
      </div>
      {thread && showBlock && <PromptBlock threadId={thread.id} onClose={() => setBlock()} />}
    </div>
  );
}
