import { EpiphanyError, type ReviewTarget } from '@epiphany/protocol';
import { formatChange } from '../../format/diff.js';
import { count, lines, paragraphs } from '../../format/layout.js';
import { formatRewindPreview, formatRewoundFiles } from '../../format/timeline.js';
import { dim } from '../../terminal/style.js';
import { undoTurns } from '../../threads/rewind.js';
import type { SlashCommand } from './command.js';

function reviewTarget(argument: string): ReviewTarget {
  const [, kind, name = ''] = /^(base|commit) +(\S+)$/.exec(argument) ?? [];
  if (kind === 'base') return { type: 'baseBranch', branch: name };
  if (kind === 'commit') return { type: 'commit', sha: name };
  return argument ? { type: 'custom', instructions: argument } : { type: 'uncommittedChanges' };
}

/** The commands that show, review or take back the thread's work. */
export const changeCommands: SlashCommand[] = [
  {
    name: 'diff',
    summary: 'Show what this thread has changed',
    async run({ conversation: { client, threadId, cwd }, transcript }) {
      const { changes } = await client.request('thread/epiphany/diff', { threadId });
      transcript.say(paragraphs(changes.map((change) => formatChange(change, cwd))) || dim('No file changes.'));
    },
  },
  {
    name: 'review',
    usage: '[base BRANCH | commit SHA | TEXT]',
    summary: 'Have the uncommitted changes, or others, reviewed',
    needsIdle: true,
    async run({ conversation }, argument) {
      const threadId = await conversation.use();
      await conversation.client.request('review/start', { threadId, target: reviewTarget(argument) });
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
      const numTurns = Number(argument || 1);
      const preview = await client.request('thread/epiphany/previewRewind', { threadId, numTurns });
      transcript.say(formatRewindPreview(preview));
      const agreed = await dialogs.choose('Undo? Your pinned rules stay.', [
        { key: 'y', label: 'Yes', value: true },
        { key: 'n', label: 'No', value: false },
      ]);
      if (!agreed) return transcript.say(dim('Nothing was undone.'));
      const result = await undoTurns(client, threadId, numTurns);
      conversation.state = result.thread.epiphanyState;
      transcript.say(
        lines(
          `Took back ${count(preview.turns.length, 'turn')}. /redo reverses that.`,
          formatRewoundFiles(result, 'Restored'),
        ),
      );
    },
  },
  {
    name: 'redo',
    summary: 'Reverse the last /undo',
    needsIdle: true,
    async run({ conversation, transcript }) {
      const result = await conversation.client.request('thread/epiphany/redo', { threadId: conversation.threadId });
      conversation.state = result.thread.epiphanyState;
      transcript.say(lines('Reversed the undo.', formatRewoundFiles(result, 'Restored')));
    },
  },
];
