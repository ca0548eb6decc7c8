import type { Result } from '@epiphany/app-server-protocol';
import { lines } from '../format/layout.js';
import { formatLoaded, formatUnsupported, formatWishes } from '../format/setup.js';
import { dim } from '../terminal/style.js';
import type { Chat } from './chat.js';

type Trust = Result<'workspace/epiphany/trust/read'>;

const readTrust = ({ conversation: { client, cwd } }: Chat): Promise<Trust> =>
  client.request('workspace/epiphany/trust/read', { cwd });

/** Says in one line what the user's and the project's files have set up, and what is wrong in them. */
export async function showLoaded(chat: Chat): Promise<void> {
  const { conversation, transcript } = chat;
  const { client, cwd } = conversation;
  const [setup, { wishes }] = await Promise.all([client.request('workspace/epiphany/setup', { cwd }), readTrust(chat)]);
  const line = formatLoaded(setup, wishes, cwd);
  if (setup.unsupported.length > 0)
    transcript.sayBriefly(dim(`${line} (Ctrl+O)`), formatUnsupported(setup.unsupported));
  else if (line) transcript.say(dim(line));
  for (const problem of setup.problems) transcript.warnOnce(problem);
}

/** Asks about what the project wants to run or to widen, unless the user has answered for just that before. */
export async function askForTrust(chat: Chat): Promise<void> {
  const { conversation, transcript, dialogs, composer } = chat;
  if (conversation.turn) return;
  const { client, cwd } = conversation;
  const { wishes, digest } = await readTrust(chat);
  if (wishes.every(({ answer }) => answer)) return;
  const open = wishes.filter(({ answer }) => answer !== 'trusted');
  const isChange = wishes.some(({ answer }) => answer);
  await composer.pause(); // A key meant for the message must not answer this.
  transcript.say(
    lines(
      isChange
        ? "This project's set-up, or a script that it runs, has changed:"
        : 'This project wants to run or set the following:',
      formatWishes(open, cwd),
    ),
  );
  const answer = await dialogs.choose<'trust' | 'decline'>('Trust it? Hooks and servers run outside the sandbox.', [
    { key: 'n', label: 'No, go on without them', value: 'decline' },
    { key: 'y', label: 'Yes, until they change', value: 'trust' },
  ]);
  composer.answered();
  await client.request('workspace/epiphany/trust/set', { cwd, digest, answer: answer ?? 'decline' });
  if (answer !== 'trust') return;
  // The model and the sandbox that the chat shows may be others now.
  if (open.some(({ kind }) => kind === 'setting')) await conversation.refresh();
  if (conversation.lacksModel) conversation.lacksModel = !(await conversation.hasModel());
  await showLoaded(chat);
}
