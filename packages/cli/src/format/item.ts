import { stripVTControlCharacters } from 'node:util';
import { AGENT_VERBS, clip, DECLINED, isObject, type PlanStep, textOf, type ThreadItem } from '@epiphany/protocol';
import { bold, cyan, dim, green, italic, magenta, red, yellow } from '../terminal/style.js';
import { displayPath, formatChange } from './diff.js';
import { dotted, duration, elide, indent, lines, marked, oneLine } from './layout.js';

type Item<Type> = Extract<ThreadItem, { type: Type }>;

/** `brief` is for the flow of a conversation; `full` cuts nothing. */
export type Detail = 'brief' | 'full';

const BRIEF_DIFF_LINES = 30;
const BRIEF_LINE_LENGTH = 200;

const STATUS_MARKS = { inProgress: dim('○'), completed: green('✓'), failed: red('✗'), declined: yellow('⊘') };

const STOPPED_MARK = yellow('■');

const markOf = ({ status, stopped }: Pick<Item<'fileChange'>, 'status' | 'stopped'>): string =>
  stopped ? STOPPED_MARK : STATUS_MARKS[status];

/** A program's output as a terminal would leave it: without colours, and with only the last of a redrawn line. */
export function formatOutput(output: string, detail: Detail): string {
  const text = stripVTControlCharacters(output).trimEnd();
  if (!text) return '';
  const all = text.split('\n').map((line) => line.trimEnd().split('\r').at(-1) ?? '');
  const shown = detail === 'full' ? all : elide(all, 2, 5).map((line) => clip(line, BRIEF_LINE_LENGTH));
  return indent(shown.map(dim).join('\n'), `  ${dim('│')} `);
}

function formatRequest({ content }: Item<'userMessage'>, detail: Detail): string {
  const text = textOf({ content }).trim().split('\n');
  const attached = content.flatMap((part) =>
    part.type === 'text' ? [] : [dim(`[${'path' in part ? part.path : part.type}]`)],
  );
  return marked(cyan('›'), lines(bold((detail === 'full' ? text : elide(text, 8, 3)).join('\n')), attached));
}

/** Why it was not done, unless the user knows, having said no or stopped it. */
const reasonOf = ({ reason = '', stopped }: { reason?: string; stopped?: boolean }): string =>
  stopped || reason === DECLINED ? '' : reason;

/** Only the user declines. A rule or a mode refuses. */
const refusalOf = (item: Item<'commandExecution' | 'fileChange'>): string => (reasonOf(item) ? 'refused' : 'declined');

function formatCommand(item: Item<'commandExecution'>, cwd: string, detail: Detail): string {
  const command = item.command.trimEnd().split('\n');
  const notes = dotted(
    item.cwd !== cwd && `in ${displayPath(item.cwd, cwd)}`,
    item.stopped
      ? 'stopped'
      : item.status === 'declined'
        ? refusalOf(item)
        : Boolean(item.exitCode) && `exit ${item.exitCode}`,
    (item.durationMs ?? 0) >= 1000 && duration(item.durationMs ?? 0),
  );
  const shown = (detail === 'full' ? command : elide(command, 4, 0)).join('\n');
  return lines(
    marked(markOf(item), `${magenta('$')} ${shown}${notes && dim(`  (${notes})`)}`),
    formatOutput(item.aggregatedOutput ?? reasonOf(item), detail),
  );
}

const OWN_TOOLS: Record<string, string> = {
  read_file: 'Read',
  epiphany_retrieve: 'Search',
  epiphany_symbols: 'Look up',
  epiphany_read: 'Read the state',
  epiphany_update: 'Update the state',
  epiphany_check: 'Check',
  epiphany_promote: 'Promote',
  epiphany_remember: 'Remember',
  epiphany_recall: 'Recall',
};

function describeCall({ server, tool, arguments: args }: Item<'mcpToolCall'>): string {
  const verb = server === 'epiphany' ? OWN_TOOLS[tool] : undefined;
  if (!verb || !isObject(args)) return `${bold(`${server}.${tool}`)} ${oneLine(JSON.stringify(args ?? {}), 120)}`;
  const subjects = isObject(args.patch) ? Object.keys(args.patch) : Object.values(args);
  return `${bold(verb)} ${oneLine(subjects.filter((value) => typeof value === 'string').join(', '), 120)}`;
}

function formatCall(item: Item<'mcpToolCall'>, detail: Detail): string {
  const texts = (item.result?.content ?? []).map(
    (part) => isObject(part) && typeof part.text === 'string' && part.text,
  );
  // What our own tools fetch is for the model; only a verdict is worth the user's room.
  const quiet = detail === 'brief' && item.server === 'epiphany' && !/_(check|promote)$/.test(item.tool);
  return lines(
    marked(markOf(item), describeCall(item)),
    formatOutput(item.error?.message ?? (quiet ? '' : lines(texts)), detail),
  );
}

function formatAgentCall(item: Item<'collabAgentToolCall'>, detail: Detail): string {
  const { tool, receiverNames, prompt } = item;
  const head = `${bold(AGENT_VERBS[tool])} ${receiverNames.join(', ') || 'specialists'}`;
  return lines(
    marked(markOf(item), head),
    formatOutput(reasonOf(item) || (detail === 'full' ? (prompt ?? '') : oneLine(prompt ?? '')), detail),
  );
}

export function formatPatch(item: Item<'fileChange'>, cwd: string, maxLines: number): string {
  const { changes, status, stopped } = item;
  const refused = status === 'declined' || status === 'failed';
  const formatted = changes.map((change) =>
    refused
      ? formatChange(change, cwd, 0) +
        dim(`  (${stopped ? 'stopped' : status === 'declined' ? refusalOf(item) : status})`)
      : formatChange(change, cwd, maxLines),
  );
  return lines(
    (formatted.length > 0 ? formatted : [bold('Edit')]).map((text) => marked(markOf(item), text)),
    formatOutput(reasonOf(item), 'brief'),
  );
}

export function formatItem(item: ThreadItem, cwd: string, detail: Detail = 'brief'): string {
  switch (item.type) {
    case 'userMessage':
      return formatRequest(item, detail);
    case 'agentMessage':
      return item.text;
    case 'reasoning': {
      const summary = item.summary.join('\n').replaceAll('**', '').trim();
      return indent(dim(italic(detail === 'full' ? summary : oneLine(summary))));
    }
    case 'commandExecution':
      return formatCommand(item, cwd, detail);
    case 'fileChange':
      return formatPatch(item, cwd, detail === 'full' ? Number.POSITIVE_INFINITY : BRIEF_DIFF_LINES);
    case 'mcpToolCall':
      return formatCall(item, detail);
    case 'collabAgentToolCall':
      return formatAgentCall(item, detail);
    case 'imageView':
      return marked(STATUS_MARKS.completed, `${bold('View')} ${displayPath(item.path, cwd)}`);
    case 'enteredReviewMode':
      return marked(cyan('›'), bold(`Review: ${oneLine(item.review)}`));
    case 'exitedReviewMode':
      return ''; // A message with the same text follows it.
    case 'contextCompaction':
      return marked(STATUS_MARKS.completed, bold('Compacted the conversation'));
  }
}

export function formatPlan(plan: PlanStep[], explanation?: string | null): string {
  const steps = plan.map(({ step, status }) => {
    if (status === 'completed') return marked(green('✓'), dim(step));
    return status === 'inProgress' ? marked(cyan('▸'), bold(step)) : marked('·', step);
  });
  return marked(cyan('≡'), lines(bold('Plan'), dim(explanation ?? ''), steps));
}
