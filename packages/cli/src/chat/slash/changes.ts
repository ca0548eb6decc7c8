import { EpiphanyError, reviewTargetOf } from '@epiphany/protocol';
import { formatChange } from '../../format/diff.js';
import { count, lines, paragraphs } from '../../format/layout.js';
import { section } from '../../format/state.js';
import { formatRewindReport, formatUndone } from '../../format/timeline.js';
import { dim } from '../../terminal/style.js';
import { UNDO_QUESTION, undoTurns } from '../../threads/rewind.js';
import type { SlashCommand } from './command.js';

/** The commands that show, review or take back the thread's work. */
export const changeCommands: SlashCommand[] = [
  {
    name: 'diff',
    summary: 'Show what this thread has changed',
    async run({ conversation: { client, threadId, cwd }, transcript }) {
      const { changes, uncertainPaths } = await client.request('thread/epiphany/diff', { threadId });
      const unsure = section('Changed by a command or by someone else', uncertainPaths);
      transcript.say(
        paragraphs(
          changes.map((change) => formatChange(change, cwd)),
          unsure,
        ) || dim('No change to a file is known.'),
      );
    },
  },
  {
    name: 'review',
    usage: '[base BRANCH | commit SHA | TEXT]',
    summary: 'Have the uncommitted changes, or others, reviewed',
    needsIdle: true,
    async run({ conversation }, argument) {
      const threadId = await conversation.use();
      await conversation.client.request('review/start', { threadId, target: reviewTargetOf(argument) });
    },
  },
  {
    name: 'undo',
    usage: '[TURNS]',
    summary: 'Take back the last turn: conversation, state and files',
    needsIdle: true,
    async run({ conversation, transcript, dialogs }, argument) {
      if (!/^([1-9]\d{0,5})?$/.test(argument)) {
        throw new EpiphanyError('invalidParams', 'Give the number of turns to take back, as in /undo 2.');
      }
      const { client, threadId } = conversation;
      const done = await undoTurns(
        client,
        { threadId, numTurns: Number(argument || 1) },
        {
          show: (text) => transcript.say(text),
          async ask({ uncertainPaths: { length } }) {
            const all = { key: 'a', label: `Yes, and ${count(length, 'uncertain file')} too`, value: 'all' as const };
            return dialogs.choose<'yes' | 'all' | undefined>(UNDO_QUESTION, [
              { key: 'y', label: 'Yes', value: 'yes' },
              ...(length > 0 ? [all] : []),
              { key: 'n', label: 'No', value: undefined },
            ]);
          },
        },
      );
      if (!done) return transcript.say(dim('Nothing was undone.'));
      conversation.state = done.result.thread.epiphanyState;
      transcript.say(formatUndone(done.preview, done.result, '/redo'));
    },
  },
  {
    name: 'redo',
    summary: 'Reverse the last /undo',
    needsIdle: true,
    async run({ conversation, transcript }) {
      const result = await conversation.client.request('thread/epiphany/redo', { threadId: conversation.threadId });
      conversation.state = result.thread.epiphanyState;
      transcript.say(lines('Reversed the undo.', formatRewindReport(result, 'Restored')));
    },
  },
];
