import type { AppServerClient } from '@epiphany/app-server-protocol';
import { reviewTargetOf, slashCommandIn } from '@epiphany/protocol';
import { amended, navigate } from '../app/navigation.js';
import type { View } from '../app/route.js';
import { useRequest } from '../data/use-query.js';
import { startThread, takeThread } from '../data/threads.js';
import { setPlanning } from './plan-mode.js';

export interface SlashCommand {
  name: string;
  /** What follows the name. In capitals alone, it cannot be left out. */
  usage?: string;
  summary: string;
}

interface BuiltIn extends SlashCommand {
  run: (client: AppServerClient, threadId: () => string, argument: string) => Promise<unknown>;
}

const opening = (name: string, summary: string, view: View): BuiltIn => ({
  name,
  summary,
  run: async () => navigate({ ...amended({}), view, params: {} }),
});

const builtIns: BuiltIn[] = [
  {
    name: 'new',
    summary: 'Start a thread',
    run: async (client) => navigate({ threadId: await startThread(client), view: 'chat' }),
  },
  {
    name: 'plan',
    summary: 'Turn plan mode on or off',
    async run(client, threadId) {
      const { planning } = await client.request('thread/epiphany/plan', { threadId: threadId() });
      await setPlanning(client, threadId(), !planning);
    },
  },
  {
    name: 'pin',
    usage: 'RULE',
    summary: 'Pin a rule for every thread of this project',
    async run(client, _threadId, description) {
      await client.request('workspace/epiphany/pin', { description });
      navigate({ ...amended({}), view: 'memory', params: {} });
    },
  },
  {
    name: 'recall',
    usage: 'QUERY',
    summary: 'Search what this project’s threads said and saw',
    run: async (_client, _threadId, recall) => navigate({ ...amended({}), view: 'memory', params: { recall } }),
  },
  {
    name: 'compact',
    usage: '[FOCUS]',
    summary: 'Summarise the conversation, to make room',
    async run(client, threadId, focus) {
      await takeThread(client, threadId());
      await client.request('thread/compact/start', { threadId: threadId(), focus: focus || undefined });
    },
  },
  {
    name: 'review',
    usage: '[base BRANCH | commit SHA | TEXT]',
    summary: 'Review the uncommitted changes, or what you name',
    async run(client, threadId, argument) {
      await takeThread(client, threadId());
      await client.request('review/start', { threadId: threadId(), target: reviewTargetOf(argument) });
    },
  },
  {
    name: 'fork',
    summary: 'Go on in a copy of this thread',
    async run(client, threadId) {
      const { thread } = await client.request('thread/fork', { threadId: threadId(), excludeTurns: true });
      navigate({ threadId: thread.id, view: 'chat' });
    },
  },
  {
    name: 'rename',
    usage: 'NAME',
    summary: 'Name this thread',
    run: (client, threadId, name) => client.request('thread/name/set', { threadId: threadId(), name }),
  },
  opening('undo', 'Open the timeline, to rewind', 'timeline'),
  opening('redo', 'Open the timeline, to undo a rewind', 'timeline'),
  opening('diff', 'Open the timeline, with each turn’s changes', 'timeline'),
  opening('state', 'Open the plan and the rules', 'plan'),
  opening('rules', 'Open the project’s rules and notes', 'memory'),
  opening('agents', 'Open the specialists’ board', 'agents'),
];

/** The page's own commands, and then those that files define. */
export function useSlashCommands(): SlashCommand[] {
  const defined = useRequest('workspace/epiphany/commands', {}).data?.data ?? [];
  return [
    ...builtIns,
    ...defined
      .filter(({ name }) => !builtIns.some((own) => own.name === name))
      .map(({ name, argumentHint, description }) => ({ name, usage: argumentHint ?? undefined, summary: description })),
  ];
}

/** A message that starts with a path, such as /etc/hosts, is no command. */
export const isSlashCommand = (text: string): boolean => /^\/[\p{L}\p{N}_:-]+(\s|$)/u.test(text);

/** Carries out a command, or says why it cannot. One that a file defines resolves with the message to send. */
export async function runSlashCommand(
  client: AppServerClient,
  threadId: string | undefined,
  text: string,
): Promise<string | undefined> {
  const { word: name, argument } = slashCommandIn(text.trim());
  const command = builtIns.find((known) => known.name === name.toLowerCase());
  if (!command) {
    const { text: expanded } = await client.request('workspace/epiphany/expand', { text });
    if (expanded !== null) return expanded;
    throw new Error(
      `The page has no command /${name}, so nothing was sent. Type / alone to list them, or put a space first to send this as it is.`,
    );
  }
  const { usage = '' } = command;
  if (argument ? !usage : /^\w/.test(usage)) throw new Error(`Write it as /${command.name} ${usage}`.trimEnd());
  const requireThread = (): string => {
    if (!threadId)
      throw new Error(`/${command.name} needs a thread. Send a message first, or choose one at the top left.`);
    return threadId;
  };
  await command.run(client, requireThread, argument);
  return undefined;
}
