import { type AgentAction, agentActionSchema, type AgentTask, isAtWork, isUnfinished } from '@epiphany/protocol';
import { describeAgent, formatAgentInFull } from '../../format/agents.js';
import { formatItem } from '../../format/item.js';
import { dim } from '../../terminal/style.js';
import { agentNamed, listAgents, NO_AGENTS, targetsOf } from '../../threads/agents.js';
import type { Chat } from '../chat.js';
import type { Choice } from '../dialogs.js';
import type { SlashCommand } from './command.js';

const LOG_TURNS = 5;

async function act(
  { conversation, transcript }: Chat,
  targets: string[],
  action: AgentAction,
  message?: string,
): Promise<void> {
  await conversation.client.request('thread/epiphany/agentAction', {
    threadId: conversation.threadId,
    targets,
    action,
    message,
  });
  if (action === 'steer') transcript.say(dim('Sent.'));
}

async function open(chat: Chat, task: AgentTask): Promise<void> {
  const { client, threadId, cwd } = chat.conversation;
  const { changes } = await client.request('thread/epiphany/agentDiff', { threadId, target: task.id });
  chat.transcript.say(formatAgentInFull(task, changes, cwd));
  const offer = (
    when: boolean,
    key: string,
    label: string,
    value: AgentAction | 'log',
  ): Choice<AgentAction | 'log' | undefined>[] => (when ? [{ key, label, value }] : []);
  const action = await chat.dialogs.choose(task.name, [
    { key: 'escape', label: 'Leave it', value: undefined },
    ...offer(task.started === true, 't', 'Show its transcript', 'log'),
    ...offer(true, 'm', 'Send it a message', 'steer'),
    ...offer(isAtWork(task), 's', 'Stop it, and keep its work', 'stop'),
    ...offer(isUnfinished(task), 'r', 'Let it go on', 'resume'),
    ...offer(isUnfinished(task) && task.copy !== undefined, 'l', 'Land its work, if the checks pass', 'land'),
    ...offer(isAtWork(task) || isUnfinished(task), 'd', 'Discard its work for good', 'discard'),
  ]);
  if (action === 'log') {
    const { turns } = await chat.conversation.latestTurns(LOG_TURNS, task.id);
    for (const item of turns.flatMap(({ items }) => items)) chat.transcript.say(formatItem(item, task.copy ?? cwd));
  } else if (action === 'steer') chat.composer.restore(`/agents steer ${task.name} `);
  else if (action) await act(chat, [task.id], action);
}

export const agentCommands: SlashCommand[] = [
  {
    name: 'agents',
    usage: '[steer|stop|resume|land|discard] [NAME] [TEXT]',
    summary: 'Open a specialist, or act on one',
    async run(chat, argument) {
      const tasks = await listAgents(chat.conversation.client, chat.conversation.threadId);
      const [, first = '', name = '', rest = ''] = /^(\S*)\s*(\S*)\s*(.*)$/s.exec(argument) ?? [];
      const { data: action } = agentActionSchema.safeParse(first);
      if (action === 'steer') return act(chat, targetsOf(tasks, action, name ? [name] : []), action, rest);
      if (action) return act(chat, targetsOf(tasks, action, argument.split(/\s+/).slice(1)), action);
      if (first) return open(chat, agentNamed(tasks, first));
      if (tasks.length === 0) return chat.transcript.say(dim(NO_AGENTS));
      const choices = tasks
        .toReversed()
        .map((task) => ({ label: task.name, description: describeAgent(task), value: task }));
      const chosen = await chat.dialogs.choose('Specialists', choices);
      if (chosen) await open(chat, chosen);
    },
  },
  {
    name: 'verify',
    usage: '[TEXT]',
    summary: 'Have a specialist test the latest change, in a copy',
    needsIdle: true,
    async run({ conversation }, focus) {
      await conversation.client.request('thread/epiphany/wake', {
        threadId: await conversation.use(),
        chore: 'verify',
        focus,
      });
    },
  },
];
