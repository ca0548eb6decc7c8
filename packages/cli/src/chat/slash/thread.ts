import { ago, dotted, oneLine } from '../../format/layout.js';
import { dim } from '../../terminal/style.js';
import { listNearest, markOf, namedThread, titleOf } from '../../threads/find.js';
import type { Chat } from '../chat.js';
import type { SlashCommand } from './command.js';

const REPLAYED_TURNS = 20;
const OFFERED_THREADS = 200;

/** Goes on with a thread, and shows where it had got to. */
export async function resumeThread({ conversation, transcript }: Chat, threadId: string, cwd?: string): Promise<void> {
  await conversation.resume(threadId, cwd);
  const { turns, more } = await conversation.latestTurns(REPLAYED_TURNS);
  const where = conversation.cwd === process.cwd() ? '' : `, which works in ${oneLine(conversation.cwd)}`;
  transcript.say(dim(`Resumed ${threadId}${where}.${more ? ` These are its last ${REPLAYED_TURNS} turns.` : ''}`));
  transcript.replay(turns);
}

/** Lets the user pick among the folder's other threads. */
export async function pickThread({ conversation, transcript, dialogs }: Chat): Promise<string | undefined> {
  const threads = await listNearest(conversation.client, { cwd: conversation.cwd }, OFFERED_THREADS);
  const choices = threads
    .filter(({ id }) => id !== conversation.threadId)
    .map((thread) => ({
      label: oneLine(titleOf(thread)),
      description: dotted(ago(thread.updatedAt), markOf(thread)),
      value: thread.id,
    }));
  if (choices.length > 0) return dialogs.choose('Resume which thread?', choices);
  transcript.say(dim('This folder has no other thread.'));
  return undefined;
}

/** The commands that choose the thread, and what it runs on. */
export const threadCommands: SlashCommand[] = [
  {
    name: 'compact',
    usage: '[FOCUS]',
    summary: 'Summarise the conversation, to free context',
    needsIdle: true,
    async run({ conversation }, focus) {
      await conversation.client.request('thread/compact/start', { threadId: await conversation.use(), focus });
    },
  },
  {
    name: 'fork',
    summary: 'Go on in a copy of this thread',
    needsIdle: true,
    async run({ conversation, transcript }) {
      const parent = conversation.threadId;
      await conversation.fork();
      transcript.say(`Forked. You are now in ${conversation.threadId}.\n${dim(`/resume ${parent} goes back.`)}`);
    },
  },
  {
    name: 'new',
    aliases: ['clear'],
    summary: 'Start a new thread',
    needsIdle: true,
    async run({ conversation, transcript }) {
      await conversation.startNew();
      transcript.say('Started a new thread.');
    },
  },
  {
    name: 'resume',
    usage: '[THREAD]',
    summary: 'Go on with an earlier thread',
    needsIdle: true,
    async run(chat, argument) {
      const threadId = argument ? await namedThread(chat.conversation.client, argument) : await pickThread(chat);
      if (threadId) await resumeThread(chat, threadId);
    },
  },
  {
    name: 'model',
    usage: '[NAME [PROVIDER]]',
    summary: 'Choose the model for the next turns',
    async run(chat, argument) {
      const { conversation, transcript, dialogs } = chat;
      const [named, provider] = argument.split(/\s+/);
      let model = named;
      if (!model) {
        const listing = conversation.client.request('model/list', { modelProvider: conversation.provider });
        const choices = (await chat.busy('Asking for models', listing)).data.map((entry) => ({
          label: entry.model,
          description: entry.model === conversation.model ? 'in use' : undefined,
          value: entry.model,
        }));
        model = await dialogs.choose(`Models of ${conversation.provider}`, choices);
      }
      if (!model) return;
      conversation.chooseModel(model, provider);
      if (provider) conversation.lacksModel = false;
      transcript.say(`The next turn uses ${model}, from ${conversation.provider}.`);
    },
  },
];
