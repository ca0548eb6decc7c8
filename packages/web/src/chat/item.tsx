import { AGENT_VERBS, DECLINED, isObject, type ThreadItem } from '@epiphany/protocol';
import { Ban, Brain, CircleX, FilePen, FoldVertical, Image, ScanSearch, Terminal, Users, Wrench } from 'lucide-react';
import { memo, type ReactElement, type ReactNode } from 'react';
import { amended, Link } from '../app/navigation.js';
import { CodeBlock } from '../code/code-block.js';
import { FileChanges } from '../code/file-changes.js';
import { Markdown } from '../code/markdown.js';
import { Output } from '../code/output.js';
import { Disclosure } from '../ui/disclosure.js';
import { Badge, running, type Status } from '../ui/status.js';
import { exitStatus, stoppedStatus } from '../ui/statuses.js';
import { duration, inputText, relativePath } from '../ui/wording.js';

type Item<T extends ThreadItem['type']> = Extract<ThreadItem, { type: T }>;

const toolStatus: Record<Item<'fileChange'>['status'], Status | undefined> = {
  inProgress: running,
  completed: undefined,
  failed: { label: 'Failed', icon: CircleX, tone: 'bad' },
  declined: { label: 'Declined', icon: Ban, tone: 'warn' },
};

/** Only the user declines. A rule or a mode refuses. */
const refused: Status = { label: 'Refused', icon: Ban, tone: 'warn' };

function statusOf(item: Extract<ThreadItem, { status: string }>): Status | undefined {
  if (item.stopped) return stoppedStatus;
  return item.status === 'declined' && item.reason && item.reason !== DECLINED ? refused : toolStatus[item.status];
}

/** It was not done, for a reason that the user has yet to learn. */
const needsReason = (status: Status | undefined): boolean => status === refused || status === toolStatus.failed;

/** As requests, since a call may still run, or may have failed. */
const ownTools: Record<string, string> = {
  read_file: 'Read',
  epiphany_retrieve: 'Search the code',
  epiphany_symbols: 'Look up symbols',
  epiphany_read: 'Read the state',
  epiphany_remember: 'Save for later threads',
  epiphany_recall: 'Search earlier threads',
  epiphany_update: 'Update the state',
  epiphany_check: 'Run a check',
  epiphany_promote: 'Promote an observation',
};

const isText = (part: unknown): part is { text: string } => isObject(part) && typeof part.text === 'string';

/** A call's arguments in a few words: their text, or else what a patch touches. */
function gist(input: unknown): string {
  if (!isObject(input)) return '';
  const describe = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : isObject(value) ? Object.keys(value) : [];
  return Object.values(input).flatMap(describe).join(', ');
}

interface ActivityProps {
  title: ReactNode;
  status?: Status;
  durationMs?: number | null;
  openByDefault?: boolean;
  children: ReactNode;
}

function Activity({ title, status, durationMs, openByDefault, children }: ActivityProps) {
  const summary = (
    <>
      {title}
      {status && <Badge {...status} />}
      {durationMs != null && <span className="took faint">{duration(durationMs)}</span>}
    </>
  );
  return (
    <Disclosure className="activity" summary={summary} openByDefault={openByDefault}>
      <div className="card divided">{children}</div>
    </Disclosure>
  );
}

function ToolCall({ item, status }: { item: Item<'mcpToolCall'>; status?: Status }) {
  const isRule = item.tool === 'epiphany_remember' && isObject(item.arguments) && Boolean(item.arguments.rule);
  const own = item.server === 'epiphany' ? (isRule ? 'Propose a rule' : ownTools[item.tool]) : undefined;
  const answer =
    item.error?.message ??
    item.result?.content.map((part) => (isText(part) ? part.text : JSON.stringify(part))).join('\n');
  const title = (
    <>
      <Wrench />
      <span>{own ?? `${item.server}: ${item.tool}`}</span>
      <span className="faint truncate">{gist(item.arguments)}</span>
    </>
  );
  return (
    <Activity title={title} status={status} openByDefault={needsReason(status)}>
      <CodeBlock text={JSON.stringify(item.arguments ?? {}, null, 2)} language="json" firstRows={item.error ? 4 : 20} />
      {answer !== undefined && <Output text={answer} />}
    </Activity>
  );
}

function Command({ item, status }: { item: Item<'commandExecution'>; status?: Status }) {
  const title = (
    <>
      <Terminal />
      <code className="truncate">{item.command}</code>
    </>
  );
  return (
    <Activity
      title={title}
      status={item.exitCode && !item.stopped ? exitStatus(item.exitCode) : status}
      durationMs={item.durationMs}
      openByDefault={item.aggregatedOutput ? status === running : needsReason(status) && Boolean(item.reason)}
    >
      {item.command.includes('\n') || item.command.length > 60 ? (
        <CodeBlock text={item.command} language="bash" />
      ) : null}
      <Output text={item.aggregatedOutput ?? item.reason ?? ''} />
    </Activity>
  );
}

/** A change that is yet to be made, or never was. */
function UnmadeChange({ item, status, cwd }: { item: Item<'fileChange'>; status: Status; cwd: string }) {
  const title = (
    <>
      <FilePen />
      <span className="truncate">
        A change to {item.changes.map(({ path }) => relativePath(path, cwd)).join(', ') || 'the files'}
      </span>
    </>
  );
  return (
    <Activity title={title} status={status} openByDefault={needsReason(status)}>
      {item.reason && <Output text={item.reason} />}
      {item.changes.some(({ diff }) => diff) && <FileChanges changes={item.changes} cwd={cwd} />}
    </Activity>
  );
}

function AgentCall({ item, status }: { item: Item<'collabAgentToolCall'>; status?: Status }) {
  const { tool, receiverNames: names, prompt, reason } = item;
  const title = (
    <>
      <Users />
      <span className="truncate">
        {AGENT_VERBS[tool]} {names.join(', ') || 'specialists'}
        {prompt && <span className="faint"> · {prompt}</span>}
      </span>
    </>
  );
  return (
    <Activity title={title} status={status} openByDefault={needsReason(status)}>
      {reason && <Output text={reason} />}
      {prompt && <Markdown text={prompt} />}
      <p className="remark">
        <Link className="button" to={{ ...amended({}), view: 'agents', params: { task: names[0] } }}>
          Open the board
        </Link>
      </p>
    </Activity>
  );
}

const Note = ({ children }: { children: ReactNode }) => <p className="note row faint">{children}</p>;

export const TranscriptItem = memo(function TranscriptItem({
  item,
  cwd,
}: {
  item: ThreadItem;
  cwd: string;
}): ReactElement | null {
  const status = 'status' in item ? statusOf(item) : undefined;
  switch (item.type) {
    case 'userMessage':
      return <p className="user-message prose">{inputText(item.content)}</p>;
    case 'agentMessage':
      return item.text ? (
        <div>
          <Markdown text={item.text} />
          {item.stopped && <p className="faint">Stopped here</p>}
        </div>
      ) : null;
    case 'exitedReviewMode':
      return null; // A message with the same text follows it.
    case 'reasoning':
      return item.summary.some(Boolean) ? (
        <Activity
          title={
            <>
              <Brain />
              <span>Reasoning</span>
            </>
          }
        >
          <Markdown text={item.summary.join('\n\n')} />
        </Activity>
      ) : null;
    case 'commandExecution':
      return <Command item={item} status={status} />;
    case 'mcpToolCall':
      return <ToolCall item={item} status={status} />;
    case 'collabAgentToolCall':
      return <AgentCall item={item} status={status} />;
    case 'fileChange':
      return status ? (
        <UnmadeChange item={item} status={status} cwd={cwd} />
      ) : (
        <FileChanges changes={item.changes} cwd={cwd} made />
      );
    case 'imageView':
      return (
        <Note>
          <Image />
          Looked at {relativePath(item.path, cwd)}
        </Note>
      );
    case 'enteredReviewMode':
      return (
        <Note>
          <ScanSearch />
          Reviewing {item.review}
        </Note>
      );
    case 'contextCompaction':
      return (
        <Note>
          <FoldVertical />
          {item.running ? 'Compacting the transcript…' : 'The transcript was compacted.'}
        </Note>
      );
  }
});
