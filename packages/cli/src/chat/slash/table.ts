import { EpiphanyError, slashCommandIn } from '@epiphany/protocol';
import { lines, marked, paragraphs } from '../../format/layout.js';
import { bold, cyan, dim } from '../../terminal/style.js';
import type { Chat } from '../chat.js';
import { askForTrust } from '../project.js';
import { agentCommands } from './agents.js';
import { changeCommands } from './changes.js';
import type { SlashCommand } from './command.js';
import { memoryCommands } from './memory.js';
import { planCommand } from './plan.js';
import { runningCommands } from './running.js';
import { settingsCommands } from './settings.js';
import { expandFileCommand, fileCommands } from './from-files.js';
import { stateCommands } from './state.js';
import { statusCommands } from './status.js';
import { threadCommands } from './thread.js';

const KEYS = {
  Enter: 'Send; while a turn runs, steer it',
  'Ctrl+J, Alt+Enter': 'Start a new line',
  Esc: 'Interrupt the turn',
  '↑ ↓': 'Go through earlier messages',
  '@': "Complete a file's path; an image is attached",
  '!': 'Run a command yourself; the model sees its output',
  'Shift+Tab': 'Turn plan mode on or off',
  'Ctrl+G': 'Write the message in $EDITOR',
  'Ctrl+O': 'Show in full what was last cut short',
  'Ctrl+P': 'Pin for the project a rule that the agent took from your words',
  'Ctrl+C': 'Clear the message, or interrupt; twice to quit',
};

const TERM_WIDTH = 26;

function helpRow(term: string, meaning: string): string {
  const gap = term.length < TERM_WIDTH ? ' '.repeat(TERM_WIDTH - term.length) : `\n${' '.repeat(TERM_WIDTH + 2)}`;
  return `  ${cyan(term)}${gap}${meaning}`;
}

export const slashCommands: SlashCommand[] = [
  ...stateCommands,
  ...memoryCommands,
  ...changeCommands,
  ...agentCommands,
  ...threadCommands,
  planCommand,
  ...settingsCommands,
  ...statusCommands,
  ...runningCommands,
  {
    name: 'help',
    summary: 'List the commands and keys',
    async run(chat) {
      const { transcript } = chat;
      const commands = [...slashCommands, ...(await fileCommands(chat, slashCommands))].map(
        ({ name, usage = '', summary }) => helpRow(`/${name} ${usage}`, summary),
      );
      const keys = Object.entries(KEYS).map(([key, meaning]) => helpRow(key, meaning));
      transcript.say(paragraphs(lines(bold('Commands'), commands), lines(bold('Keys'), keys)));
    },
  },
  { name: 'quit', aliases: ['exit'], summary: 'Leave the chat', run: (chat) => chat.quit() },
];

/** A message that starts with a path, such as /etc/hosts, is no command. */
export const isSlashCommand = (text: string): boolean => /^\/[\p{L}\p{M}\d_:-][^\s/]*(\s|$)/u.test(text);

/** False for what is rather a message, such as one that starts with /health.json. */
export async function runSlashCommand(chat: Chat, text: string): Promise<boolean> {
  const { word, argument } = slashCommandIn(text);
  const name = word.toLowerCase();
  const command = slashCommands.find((candidate) => candidate.name === name || candidate.aliases?.includes(name));
  const expanded = command ? null : await expandFileCommand(chat, text);
  if (!command && expanded === null && /[^\p{L}\d_:-]/u.test(word)) return false;
  chat.transcript.say(marked(cyan('›'), dim(text)));

  if (expanded !== null) {
    await askForTrust(chat);
    chat.send(expanded);
    return true;
  }
  if (!command) throw new EpiphanyError('invalidParams', `There is no command /${word}. /help lists them.`);
  const { usage = '' } = command;
  if (argument ? !usage : /^\w/.test(usage)) throw new EpiphanyError('invalidParams', `Usage: /${name} ${usage}`);
  if (command.needsIdle && chat.conversation.turn) {
    throw new EpiphanyError('threadBusy', `/${name} must wait for the turn to end. Esc stops it.`);
  }
  await command.run(chat, argument);
  return true;
}
