import type { AppServerClient, Params } from '@epiphany/app-server-protocol';
import { EpiphanyError, type ListedRule, type Rule } from '@epiphany/protocol';
import { lines, oneLine } from '../format/layout.js';
import { cyan, dim } from '../terminal/style.js';

type Pinning = Omit<Params<'workspace/epiphany/pin'>, 'cwd' | 'threadId'>;

const unquoted = (text: string): string => text.trim().replace(/^(["'])((?:(?!\1).)*)\1$/s, '$2');

/** What follows `/pin`. An option's value runs to the next option, so a command needs no quotes. */
export function parsePinning(argument: string): Pinning & { thread: boolean } {
  // Quoted text is one piece, so that a rule or a command can hold an option's name.
  const options = [
    ...argument.matchAll(/(?<=^|[\s=])(?:"[^"]*"|'[^']*')(?=\s|$)|(?<=^|\s)--(check|protect|thread)(?:=|(?=\s|$))/g),
  ].filter(([, name]) => name);
  // A second `--check` belongs to the command, as in `prettier --check`.
  const firstCheck = options.find(([, name]) => name === 'check');
  const marks = options.filter((mark) => mark[1] !== 'check' || mark === firstCheck);
  const pinning = {
    description: unquoted(argument.slice(0, marks[0]?.index)),
    check: '',
    protect: [] as string[],
    thread: false,
  };
  for (const [at, { 0: mark, 1: name, index }] of marks.entries()) {
    const rest = argument.slice(index + mark.length, marks[at + 1]?.index).trim();
    if (name !== 'thread' && !rest)
      throw new EpiphanyError('invalidParams', `--${name} needs a ${name === 'check' ? 'command' : 'path'}.`);
    // Before the rule, only one word or one quoted text can be an option's value.
    const [first = ''] = /^("[^"]*"|'[^']*'|\S*)/.exec(rest) ?? [];
    const value = name === 'thread' ? '' : pinning.description || marks[at + 1] ? rest : first;
    if (name === 'thread') pinning.thread = true;
    else if (name === 'check') pinning.check = unquoted(value);
    else pinning.protect.push(...(value.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map(unquoted));
    pinning.description = [pinning.description, unquoted(rest.slice(value.length))].join(' ').trim();
  }
  return pinning;
}

export const describePinned = ({ id }: Rule, threadId: string | undefined): string =>
  threadId
    ? `Pinned as ${id}, for thread ${threadId} alone`
    : `Pinned as ${id}, for the project: every thread here has it`;

export function formatRule({ id, scope, description, check, protect, threadIds = [], proposed }: ListedRule): string {
  const details = [
    check && `check: ${check}`,
    protect && `protects: ${protect.join(', ')}`,
    proposed && 'proposed from your words',
    threadIds.length > 0 && `in ${threadIds[0]}${threadIds.length > 1 ? ` and ${threadIds.length - 1} more` : ''}`,
  ];
  return lines(
    `${cyan(oneLine(id))}  ${scope.padEnd(7)}  ${oneLine(description, Infinity)}`,
    details.flatMap((detail) => (detail ? dim(`  ${oneLine(detail)}`) : [])),
  );
}

/** Calls `offer` once for each rule that the model takes from the user's words from now on. */
export function onProposedRule(client: AppServerClient, offer: (rule: Rule, threadId: string) => void): void {
  const offered = new Set<string>();
  client.on('thread/epiphany/stateUpdated', ({ threadId, source, changedFields, epiphanyState }) => {
    if (source !== 'model' || !changedFields.includes('invariants')) return;
    for (const rule of epiphanyState?.invariants ?? []) {
      if (rule.proposed && !offered.has(rule.id)) offer(rule, threadId);
      if (rule.proposed) offered.add(rule.id);
    }
  });
}
