import { EpiphanyError, PERMISSION_PRESETS } from '@epiphany/protocol';
import type { SlashCommand } from './command.js';

/** Providers differ on which of these they take. */
const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

/** The commands that change how the thread works. They take effect at once, in a running turn too. */
export const settingsCommands: SlashCommand[] = [
  {
    name: 'permissions',
    aliases: ['approvals'],
    usage: '[PRESET]',
    summary: 'Choose what the agent may do without asking',
    async run({ conversation, transcript, dialogs }, argument) {
      const choices = PERMISSION_PRESETS.map(({ id, description }) => ({ label: id, description, value: id }));
      const id = argument || (await dialogs.choose(`Permissions (now ${conversation.preset?.id})`, choices));
      if (!id) return;
      const preset = PERMISSION_PRESETS.find((candidate) => candidate.id === id);
      if (!preset)
        throw new EpiphanyError('invalidParams', `The presets are ${choices.map(({ label }) => label).join(', ')}.`);
      await conversation.choosePreset(preset);
      const later = conversation.planning ? ' Plan mode stays read-only.' : '';
      transcript.say(`Permissions: ${id}. ${preset.description}.${later}`);
    },
  },
  {
    name: 'effort',
    usage: '[LEVEL]',
    summary: 'Choose how hard the model thinks',
    async run({ conversation, transcript, dialogs }, argument) {
      const choices = EFFORTS.map((level) => ({ label: level, value: level }));
      const title = `Reasoning effort (now ${conversation.effort ?? "the model's default"})`;
      const effort = argument.toLowerCase() || (await dialogs.choose(title, choices));
      if (!effort) return;
      if (!EFFORTS.includes(effort)) throw new EpiphanyError('invalidParams', `The levels are ${EFFORTS.join(', ')}.`);
      await conversation.configure({ effort });
      transcript.say(`The reasoning effort is now ${effort}.`);
    },
  },
  {
    name: 'rename',
    usage: 'NAME',
    summary: 'Name this thread',
    async run({ conversation, transcript }, name) {
      await conversation.client.request('thread/name/set', { threadId: conversation.threadId, name });
      transcript.say(`This thread is now "${name}".`);
    },
  },
];
