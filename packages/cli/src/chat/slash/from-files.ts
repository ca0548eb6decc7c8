import { oneLine } from '../../format/layout.js';
import { printable } from '../../terminal/text.js';
import type { Chat } from '../chat.js';
import type { SlashCommand } from './command.js';

type Listed = Pick<SlashCommand, 'name' | 'usage' | 'summary'>;

/** The commands that files define. One whose name is `taken` is listed by its longer one. */
export async function fileCommands(
  { conversation: { client, cwd } }: Chat,
  taken: readonly Listed[],
): Promise<Listed[]> {
  const { data } = await client.request('workspace/epiphany/commands', { cwd });
  const shown = (text: string): string => printable(oneLine(text, 70));
  return data.map(({ name, scope, description, argumentHint }) => ({
    name: printable(taken.some((command) => command.name === name) ? `${scope}:${name}` : name),
    usage: shown(argumentHint ?? ''),
    summary: shown(description),
  }));
}

/** Sends the message that a file's command stands for. False if there is no such command. */
export async function runFileCommand(chat: Chat, line: string): Promise<boolean> {
  const { client, cwd } = chat.conversation;
  const { text } = await client.request('workspace/epiphany/expand', { cwd, text: line });
  if (text !== null) chat.send(text);
  return text !== null;
}
