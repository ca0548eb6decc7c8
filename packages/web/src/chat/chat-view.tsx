import './chat.css';
import { MessageSquare, PanelRight } from 'lucide-react';
import { navigate } from '../app/navigation.js';
import { useProvided, useScope } from '../data/scope.js';
import type { Approval } from '../data/use-approvals.js';
import { ThreadContext } from '../data/use-thread.js';
import { Button } from '../ui/button.js';
import { Callout } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';
import { ApprovalCard } from './approval-card.js';
import { Composer } from './composer.js';
import { ForkNotice } from './fork-notice.js';
import { NoModel, useModelError } from './no-model.js';
import { usePlanMode } from './plan-mode.js';
import { PromptBlock } from './prompt-block.js';
import { ProposedPlan } from './proposed-plan.js';
import { ProposedRule } from './proposed-rule.js';
import { RunningCommands } from './running-commands.js';
import { SpecialistNotice } from './specialist-notice.js';
import { TurnList } from './turn-list.js';
import { useOutbox } from './use-outbox.js';

function NoTurns() {
  return (
    <EmptyState icon={MessageSquare} title="What shall we work on?">
      As the model works, the map, the plan and the timeline keep up with it.
    </EmptyState>
  );
}

export function ChatView({ approval, showBlock }: { approval?: Approval; showBlock: boolean }) {
  const { workspace, thread, held, live } = useScope();
  const { transcript, facts } = useProvided(ThreadContext);
  const outbox = useOutbox();
  const planMode = usePlanMode();
  const modelError = useModelError(workspace.modelError);
  const hasTurns = transcript.turns.length + outbox.length > 0;
  const setBlock = (block?: 'shown'): void =>
    navigate({ threadId: thread?.id, view: 'chat', params: { block } }, 'replace');
  return (
    <div className="chat-view">
      {thread?.forkedFromId && <ForkNotice parentId={thread.forkedFromId} />}
      <div className="chat">
        {thread && !showBlock && (
          <div className="chat-tools">
            <Button icon={PanelRight} onClick={() => setBlock('shown')}>
              State block
            </Button>
          </div>
        )}
        {hasTurns ? (
          <TurnList outbox={outbox} askingAbout={approval?.itemId} />
        ) : modelError ? (
          <NoModel cause={modelError} />
        ) : (
          <NoTurns />
        )}
        <footer className="chat-column stack">
          {thread && !thread.parentThreadId && <ProposedRule threadId={thread.id} />}
          {thread && live && <RunningCommands threadId={thread.id} />}
          {thread && !held && planMode.steps.length > 0 && <ProposedPlan threadId={thread.id} steps={planMode.steps} />}
          {approval && <ApprovalCard approval={approval} />}
          {thread?.parentThreadId ? (
            <SpecialistNotice parentId={thread.parentThreadId} name={thread.agentNickname ?? undefined} />
          ) : held ? (
            <Callout tone="neutral">
              Another process, such as a terminal chat, runs this thread. You can follow it and edit its state here, but
              not chat in it or rewind it.
            </Callout>
          ) : (
            (!modelError || hasTurns) && (
              <Composer usage={facts.usage} planMode={planMode} sending={outbox.length > 0} />
            )
          )}
        </footer>
      </div>
      {thread && showBlock && <PromptBlock threadId={thread.id} onClose={() => setBlock()} />}
    </div>
  );
}
