import { stripVTControlCharacters } from 'node:util';
import type { ToolCall, ToolCallContent, ToolKind } from '@agentclientprotocol/sdk';
import { clip, type FileChange, isObject, type ThreadItem } from '@epiphany/protocol';
import { fenced } from './markdown.js';

const STATUSES = { inProgress: 'in_progress', completed: 'completed', failed: 'failed', declined: 'failed' } as const;
const OWN_KINDS: [RegExp, ToolKind][] = [
  [/read/, 'read'],
  [/retrieve|symbols|recall/, 'search'],
  [/fetch/, 'fetch'],
  [/check/, 'execute'],
];

/** Each of these texts that there is, as a block of code. */
export const quoted = (...texts: (string | null | undefined)[]): ToolCallContent[] =>
  texts.flatMap((text) =>
    text?.trim() ? { type: 'content', content: { type: 'text', text: fenced(stripVTControlCharacters(text)) } } : [],
  );

/** An editor compares two texts. Those of an update are its hunks, each before and after. */
function diffsOf({ path, kind, diff }: FileChange): ToolCallContent[] {
  if (kind.type === 'add') return [{ type: 'diff', path, oldText: null, newText: diff }];
  if (kind.type === 'delete') return [{ type: 'diff', path, oldText: diff, newText: '' }];
  const [, ...hunks] = `\n${diff}`.split(/(?<=\n)@@ [^\n]*\n/);
  return hunks.map((hunk) => {
    const side = (sign: string): string =>
      hunk
        .replace(/\n\\ [^\n]*\n?/g, '\0')
        .split(/(?<=[\n\0])/)
        .flatMap((line) => ([' ', sign].includes(line.charAt(0)) ? line.slice(1).replace(/\0$/, '') : []))
        .join('');
    return { type: 'diff', path: kind.move_path ?? path, oldText: side('-'), newText: side('+') };
  });
}

function describeChange({ path, kind }: FileChange, cwd: string): string {
  const near = (full: string): string => (full.startsWith(`${cwd}/`) ? full.slice(cwd.length + 1) : full);
  if (kind.type !== 'update') return `${kind.type === 'add' ? 'Add' : 'Delete'} ${near(path)}`;
  return kind.move_path ? `Move ${near(path)} to ${near(kind.move_path)}` : `Edit ${near(path)}`;
}

function detailsOf(item: ThreadItem, cwd: string): Omit<ToolCall, 'toolCallId'> | undefined {
  switch (item.type) {
    case 'commandExecution':
      return {
        kind: 'execute',
        title: item.command,
        rawInput: { command: item.command, cwd: item.cwd },
        content: quoted(item.aggregatedOutput, item.reason, item.exitCode ? `Exit code ${item.exitCode}` : ''),
      };
    case 'fileChange':
      return {
        kind: 'edit',
        title: item.changes.map((change) => describeChange(change, cwd)).join(', ') || 'Edit',
        content: [...item.changes.flatMap(diffsOf), ...quoted(item.reason)],
        locations: item.changes.map(({ path, kind, diff }) =>
          kind.type === 'update'
            ? { path: kind.move_path ?? path, line: Number(/^@@ \S+ \+(\d+)/.exec(diff)?.[1] ?? 1) }
            : { path },
        ),
      };
    case 'mcpToolCall': {
      const own = item.server === 'epiphany';
      const subject = Object.values(isObject(item.arguments) ? item.arguments : {}).find(
        (one) => typeof one === 'string',
      );
      const texts = (item.result?.content ?? []).map((part) =>
        isObject(part) && typeof part.text === 'string' ? part.text : '',
      );
      return {
        kind: (own && OWN_KINDS.find(([name]) => name.test(item.tool))?.[1]) || 'other',
        title: clip(`${own ? '' : `${item.server}: `}${item.tool} ${subject ?? ''}`.trim(), 200),
        rawInput: item.arguments,
        content: quoted(item.error?.message, ...texts),
      };
    }
    case 'collabAgentToolCall':
      return { kind: 'other', title: `${item.tool} ${item.receiverNames.join(', ')}`, content: quoted(item.prompt) };
    case 'imageView':
      return { kind: 'read', title: `View ${item.path}`, locations: [{ path: item.path }] };
    case 'contextCompaction':
      return { kind: 'think', title: 'Compact the conversation' };
    default:
      return undefined;
  }
}

/** The item as an editor shows it, unless it is a message. */
export function toolCallOf(item: ThreadItem, cwd: string, { ended }: { ended: boolean }): ToolCall | undefined {
  const details = detailsOf(item, cwd);
  const status = 'status' in item ? STATUSES[item.status] : ended ? 'completed' : 'in_progress';
  return details && { toolCallId: item.id, status, ...details };
}
