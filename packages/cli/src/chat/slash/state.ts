import { EpiphanyError } from '@epiphany/protocol';
import { formatResults } from '../../format/search.js';
import { formatState } from '../../format/state.js';
import { dim } from '../../terminal/style.js';
import { distinctChecks, formatCheckResult, runCheck } from '../../threads/checks.js';
import type { SlashCommand } from './command.js';

const SEARCH_RESULTS = 6;
const EXCERPT_LINES = 4;

const MODES = {
  observe: 'Never blocks; counts and reports unexplained edits',
  enforce: 'Refuses edits that no stated intent covers',
};

/** The commands that read or change what the thread understands. */
export const stateCommands: SlashCommand[] = [
  {
    name: 'state',
    usage: '[prompt]',
    summary: "Show the thread's state, or the exact block that the model gets",
    async run({ conversation: { client, threadId }, transcript }, argument) {
      const none = dim('This thread has no state yet.');
      if (argument === 'prompt') {
        transcript.say((await client.request('thread/epiphany/prompt', { threadId })).prompt ?? none);
      } else {
        const { epiphanyState } = await client.request('thread/epiphany/read', { threadId });
        transcript.say(epiphanyState ? formatState(epiphanyState) : none);
      }
    },
  },
  {
    name: 'check',
    usage: '[ID | COMMAND]',
    summary: "Run the invariants' checks, one of them, or any command, as evidence",
    async run(chat, argument) {
      const { conversation, transcript } = chat;
      const invariants = conversation.state?.invariants ?? [];
      const targets = argument
        ? [invariants.some(({ id }) => id === argument) ? { invariantId: argument } : { command: argument }]
        : distinctChecks(invariants).map(({ id }) => ({ invariantId: id }));
      if (targets.length === 0) transcript.say(dim('No invariant has a check. Name a command, as in /check npm test.'));
      for (const target of targets) {
        const threadId = await conversation.use();
        const running = runCheck(conversation.client, { threadId, ...target });
        const result = await chat.busy('Checking', running, { interruptible: true });
        transcript.sayBriefly(formatCheckResult(result, 'brief'), formatCheckResult(result, 'full'));
      }
    },
  },
  {
    name: 'mode',
    usage: '[observe | enforce]',
    summary: 'Choose whether edits need a stated intent',
    async run({ conversation, transcript, dialogs }, argument) {
      const choices = Object.entries(MODES).map(([name, description]) => ({ label: name, description, value: name }));
      const name =
        argument || (await dialogs.choose(`Mode (now ${conversation.state?.mode?.name ?? 'observe'})`, choices));
      if (!name) return;
      if (!Object.hasOwn(MODES, name)) throw new EpiphanyError('invalidParams', 'The modes are observe and enforce.');
      await conversation.update({ mode: { name } });
      transcript.say(`The mode is now ${name}.`);
    },
  },
  {
    name: 'search',
    usage: 'QUERY',
    summary: 'Search the code, without the model',
    async run(chat, query) {
      const { client, threadId } = chat.conversation;
      const search = client.request('thread/epiphany/retrieve', { threadId, query, limit: SEARCH_RESULTS });
      const { results, notes = [] } = await chat.busy('Searching', search);
      if (results.length === 0) return chat.transcript.say(dim(['Nothing found.', ...notes].join(' ')));
      if (notes.length > 0) chat.transcript.say(dim(notes.join(' ')));
      chat.transcript.sayBriefly(formatResults(results, query, EXCERPT_LINES), formatResults(results, query));
    },
  },
];
