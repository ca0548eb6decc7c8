import { EpiphanyError } from '@epiphany/protocol';
import { lines, oneLine } from '../../format/layout.js';
import { cyan, dim } from '../../terminal/style.js';
import type { Chat } from '../chat.js';
import type { SlashCommand } from './command.js';

const NONE = dim('No command is running.');

const runningIn = async ({ conversation: { client, threadId } }: Chat) =>
  (await client.request('thread/backgroundTerminals/list', { threadId })).data;

/** A message that starts with a Markdown image is none. */
export const isShellCommand = (text: string): boolean => /^!(?!\[\S)/.test(text);

/** Runs what follows the `!` of a message, as the user's own command. */
export async function runShellCommand({ conversation, composer }: Chat, text: string): Promise<void> {
  const command = text.slice(1).trim();
  if (!command) throw new EpiphanyError('invalidParams', 'Give a command after the !, as in !git status.');
  if (conversation.turn) {
    composer.restore(text);
    throw new EpiphanyError('threadBusy', 'Your command must wait for the turn to end. Esc stops it.');
  }
  await conversation.client.request('thread/shellCommand', { threadId: await conversation.use(), command });
}

export const runningCommands: SlashCommand[] = [
  {
    name: 'ps',
    aliases: ['tasks'],
    summary: 'List the commands that are running',
    async run(chat) {
      const rows = (await runningIn(chat)).map(
        ({ processId, command }) => `${cyan(processId.padEnd(6))}  ${oneLine(command)}`,
      );
      chat.transcript.say(rows.length > 0 ? lines(rows, dim('/stop ends one.')) : NONE);
    },
  },
  {
    name: 'stop',
    usage: '[ID | all]',
    summary: 'End a running command, or all of them',
    async run(chat, argument) {
      const { conversation, transcript, dialogs } = chat;
      const running = await runningIn(chat);
      if (running.length === 0) return transcript.say(NONE);
      const choices = running.map(({ processId, command }) => ({
        label: command,
        description: processId,
        value: processId,
      }));
      const id = argument || (await dialogs.choose('Stop which command?', choices));
      if (!id) return;
      const chosen = running.filter(({ processId }) => id === 'all' || id === processId);
      if (chosen.length === 0) throw new EpiphanyError('notFound', `No command ${id} is running. /ps lists them.`);
      for (const { processId, command } of chosen) {
        const { client, threadId } = conversation;
        await client.request('thread/backgroundTerminals/terminate', { threadId, processId });
        transcript.say(`Stopped ${oneLine(command)}`);
      }
    },
  },
];
