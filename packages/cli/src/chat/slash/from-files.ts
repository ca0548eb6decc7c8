import { oneLine } from '../../format/layout.js';
import { printable } from '../../terminal/text.js';
import type { Chat } from '../chat.js';
import type { SlashCommand } from './command.js';

type Listed = Pick<SlashCommand, 'name' | 'usage' | 'summary'>;

/** The commands that files define. One whose name is `taken` is listed by its longer one. */
export async function fileCommands(
  { conversation: { client, cwd } }: Chat,
  taken: readonly SlashCommand[],
): Promise<Listed[]> {
  const { data } = await client.request('workspace/epiphany/commands', { cwd });
  const shown = (text: string): string => printable(oneLine(text, 70));
  return data.map(({ name, scope, description, argumentHint }) => ({
    name: printable(
      taken.some((command) => command.name === name || command.aliases?.includes(name)) ? `${scope}:${name}` : name,
    ),
    usage: shown(argumentHint ?? ''),
    summary: shown(description),
  }));
}

/** The message that a file's command stands for, if there is such a command. */
export async function expandFileCommand({ conversation: { client, cwd } }: Chat, line: string): Promise<string | null> {
  return (await client.request('workspace/epiphany/expand', { cwd, text: line })).text;
}
