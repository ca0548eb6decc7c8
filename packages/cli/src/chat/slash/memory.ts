import { lines, oneLine } from '../../format/layout.js';
import { formatHit, formatNote } from '../../format/memory.js';
import { dim } from '../../terminal/style.js';
import { describePinned, parsePinning } from '../../threads/rules.js';
import type { SlashCommand } from './command.js';

/** The commands for what the project remembers. */
export const memoryCommands: SlashCommand[] = [
  {
    name: 'pin',
    usage: 'RULE [--check COMMAND] [--protect PATH] [--thread]',
    summary: 'Add a rule for the project, or for this thread alone',
    async run({ conversation, transcript }, argument) {
      const { thread, ...pinning } = parsePinning(argument);
      const { client, cwd } = conversation;
      const threadId = thread ? await conversation.use() : undefined;
      const { rule, warnings } = await client.request('workspace/epiphany/pin', { ...pinning, cwd, threadId });
      transcript.say(`${describePinned(rule, threadId)}.`);
      for (const warning of warnings) transcript.warn(warning);
    },
  },
  {
    name: 'unpin',
    summary: 'Remove a rule',
    async run({ conversation, transcript, dialogs }) {
      const { client, cwd, state } = conversation;
      const invariants = state?.invariants ?? [];
      if (invariants.length === 0) return transcript.say(dim('This thread has no rules.'));
      const choices = invariants.map((rule) => ({
        label: rule.description,
        description: `${rule.id}, ${rule.scope ?? 'thread'}`,
        value: rule,
      }));
      const rule = await dialogs.choose('Remove which rule?', choices);
      if (!rule) return;
      await (rule.scope
        ? client.request('workspace/epiphany/unpin', { cwd, id: rule.id })
        : conversation.update({ remove: [rule.id] }));
      transcript.say(`Removed ${oneLine(rule.id)} from ${rule.scope ? 'the project' : 'this thread'}.`);
    },
  },
  {
    name: 'notes',
    summary: 'List what the project remembers',
    async run({ conversation: { client, cwd }, transcript }) {
      const { data } = await client.request('workspace/epiphany/notes', { cwd });
      transcript.say(lines(data.map(formatNote)) || dim('This project has no notes yet.'));
    },
  },
  {
    name: 'recall',
    usage: 'QUERY',
    summary: 'Search what earlier threads said and saw',
    async run(chat, query) {
      const { client, threadId } = chat.conversation;
      const { results } = await chat.busy('Searching', client.request('thread/epiphany/recall', { threadId, query }));
      chat.transcript.say(results.map(formatHit).join('\n\n') || dim('Nothing matches.'));
    },
  },
];
