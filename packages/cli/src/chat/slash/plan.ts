import { PLAN_ACCEPTED } from '@epiphany/protocol';
import { count } from '../../format/layout.js';
import { formatPlan } from '../../format/item.js';
import { dim } from '../../terminal/style.js';
import type { Chat } from '../chat.js';
import { askForTrust } from '../project.js';
import type { SlashCommand } from './command.js';

async function accept(chat: Chat): Promise<void> {
  const { client, threadId } = chat.conversation;
  const { steps } = await client.request('thread/epiphany/acceptPlan', { threadId });
  chat.transcript.say(formatPlan(steps.map((step) => ({ step, status: 'pending' }))));
  chat.send(PLAN_ACCEPTED);
}

/** When a turn in plan mode ends with a plan, asks what is to become of it. */
export function offerPlans(chat: Chat): void {
  const { conversation, composer, dialogs, transcript } = chat;
  let answered = false;
  conversation.on('item/completed', ({ item }) => (answered = item.type === 'agentMessage'));
  conversation.on('turn/completed', ({ threadId, turn }) => {
    if (!conversation.planning || turn.status !== 'completed' || !answered) return;
    chat.enqueue(async () => {
      await composer.pause();
      const { steps } = await conversation.client.request('thread/epiphany/plan', { threadId });
      if (steps.length === 0) return;
      // Someone who has begun a reply is not asked, since their next key would answer.
      const accepted =
        !composer.getText() &&
        (await dialogs.choose(`Carry out this plan of ${count(steps.length, 'step')}?`, [
          { key: 'y', label: 'Yes, and leave plan mode', value: true },
          { key: 'n', label: 'No, go on planning', value: false },
        ]));
      if (accepted) await accept(chat);
      else transcript.say(dim('Say what to change, or /plan accept.'));
    });
  });
}

export const planCommand: SlashCommand = {
  name: 'plan',
  usage: '[TASK | accept]',
  summary: 'Turn read-only plan mode on or off, or ask for a plan',
  async run(chat, argument) {
    const { conversation, transcript } = chat;
    if (argument === 'accept') return accept(chat);
    if (argument) await askForTrust(chat);
    await conversation.setPlanning(argument !== '' || !conversation.planning);
    if (argument) chat.send(argument);
    else transcript.say(conversation.planning ? 'Plan mode is on: nothing is written.' : 'Plan mode is off.');
  },
};
