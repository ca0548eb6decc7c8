import { homedir } from 'node:os';
import { EpiphanyError, textOf } from '@epiphany/protocol';
import type { Command } from 'commander';
import { onStopSignal } from '../exit.js';
import { dotted, lines } from '../format/layout.js';
import { summariseMap } from '../format/state.js';
import { printNote } from '../terminal/output.js';
import { bold, cyan, dim } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';
import { findThread, latestChat, requireThread } from '../threads/find.js';
import type { ThreadOptions } from '../threads/settings.js';
import { version } from '../version.js';
import { answerApprovals } from './approvals.js';
import { Chat } from './chat.js';
import { completion } from './completion.js';
import { setUpModel } from './first-run.js';
import { notifyOfTurns } from './notifications.js';
import { offerPlans } from './slash/plan.js';
import { isShellCommand, runShellCommand } from './slash/running.js';
import { askForTrust, showLoaded } from './project.js';
import { fileCommands } from './slash/from-files.js';
import { isSlashCommand, runSlashCommand, slashCommands } from './slash/table.js';
import { pickThread, resumeThread } from './slash/thread.js';

const HISTORY_TURNS = 50;

const NO_MODEL = `No model is set up. Press ${cyan('Enter')} to choose one. /search, /state, /pin and /check work without.`;

/** How the chat begins: on a new thread, perhaps with a first message; on a given or the latest one; or by asking. */
export type Opening =
  { kind: 'new'; prompt?: string } | { kind: 'resume'; thread?: string; cwd?: string } | { kind: 'pick' };

async function greet(chat: Chat, options: ThreadOptions): Promise<void> {
  const { conversation, transcript } = chat;
  const { client, cwd } = conversation;
  const { map, modelConfigured } = await client.request('workspace/epiphany/read', { cwd });
  const folder = cwd.startsWith(`${homedir()}/`) ? `~${cwd.slice(homedir().length)}` : cwd;
  const hints = dotted(
    map && !options.plain && `Map: ${summariseMap(map) || 'rules only'}`,
    '/help lists the commands and keys',
  );
  transcript.say(lines(`${bold('Epiphany')} ${dim(version)}  ${folder}`, dim(hints)));
  conversation.lacksModel = !modelConfigured && !options.provider;
  if (conversation.lacksModel) transcript.say(NO_MODEL);
}

/** Sends a message. With no model, it waits in the editor while the user chooses one. */
function submit(chat: Chat, text: string): void {
  const { conversation } = chat;
  if (text) chat.enqueue(() => askForTrust(chat));
  if (!conversation.lacksModel) return text ? chat.send(text) : undefined;
  chat.composer.restore(text);
  chat.enqueue(async () => {
    if (!conversation.lacksModel || !(await setUpModel(chat))) return;
    conversation.lacksModel = false;
    chat.composer.message = '';
    submit(chat, text);
  });
}

/** The up arrow goes through an earlier thread's requests, so no second copy of them is kept. */
async function recallRequests({ conversation, composer }: Chat, threadId: string | undefined): Promise<void> {
  if (!threadId) return;
  // An unreadable thread must not stand in the way of a new one.
  const { turns } = await conversation.latestTurns(HISTORY_TURNS, threadId).catch(() => ({ turns: [] }));
  for (const item of turns.flatMap((turn) => turn.items)) {
    if (item.type === 'userMessage') composer.remember(textOf(item));
  }
}

async function open(chat: Chat, opening: Opening, options: ThreadOptions): Promise<void> {
  const { conversation, screen } = chat;
  const { client } = conversation;
  const named = (opening.kind === 'resume' ? opening.thread : undefined) ?? (await latestChat(client));
  const earlier = await (opening.kind === 'resume' ? requireThread(client, named) : findThread(client, named));
  await greet(chat, options);
  if (opening.kind === 'resume' && earlier) await resumeThread(chat, earlier, opening.thread && opening.cwd);
  else await conversation.startNew();
  await recallRequests(chat, earlier);
  await notifyOfTurns(chat);

  screen.start();
  chat.enqueue(() => showLoaded(chat));
  chat.enqueue(() => askForTrust(chat));
  if (opening.kind === 'new' && opening.prompt?.trim()) submit(chat, opening.prompt);
  if (opening.kind === 'pick') {
    chat.enqueue(async () => {
      const picked = await pickThread(chat);
      if (picked) await resumeThread(chat, picked);
    });
  }
}

export async function runChat(command: Command, opening: Opening): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new EpiphanyError('invalidParams', 'The chat needs a terminal. In a script, use `epiphany exec PROMPT`.');
  }
  const options = command.opts<ThreadOptions>();
  await withClient(command, async (client) => {
    const chat = new Chat(client, options);
    const { screen, composer, conversation } = chat;
    const names = async () =>
      [...slashCommands, ...(await fileCommands(chat, slashCommands).catch(() => []))].map(({ name, summary }) => ({
        value: `/${name}`,
        label: `/${name}`,
        description: summary,
      }));
    composer.setAutocompleteProvider(completion(names, () => conversation.cwd));
    composer.onMessage = (text) => {
      if (isSlashCommand(text))
        chat.enqueue(async () => {
          if (!(await runSlashCommand(chat, text))) submit(chat, text);
        });
      else if (isShellCommand(text)) chat.enqueue(() => runShellCommand(chat, text));
      else submit(chat, text);
    };
    answerApprovals(chat);
    offerPlans(chat);
    client.on('thread/epiphany/restoreProgress', (progress) => chat.showRestoring(progress));
    onStopSignal(() => chat.quit());
    // Even a crash gives the terminal back as it was, before its message is printed.
    process.prependListener('uncaughtException', () => screen.stop());

    try {
      await open(chat, opening, options);
      await chat.ended;
      await conversation.interrupt();
      await screen.terminal.drainInput(); // or the shell would read the release of the last key
    } finally {
      screen.stop();
    }
    if (conversation.used) printNote(dim(`\nTo go on: epiphany resume ${conversation.threadId}`));
  });
}
