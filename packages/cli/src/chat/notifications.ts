import { isObject } from '@epiphany/protocol';
import type { Chat } from './chat.js';

/** Calls the user back when a turn ends or an approval waits, unless `tui.notifications` says not to. */
export async function notifyOfTurns({ conversation, screen }: Chat): Promise<void> {
  const { tui } = (await conversation.client.request('config/read', {})).config;
  const wanted = isObject(tui) ? (tui.notifications ?? true) : true;
  const notify = (kind: string, message: string): void => {
    if (Array.isArray(wanted) ? wanted.includes(kind) : wanted) screen.notify(`Epiphany: ${message}`);
  };
  conversation.on('turn/completed', ({ turn: { status, finish } }) => {
    const news =
      status === 'failed' ? 'the turn failed' : finish?.verdict === 'failed' ? 'a check failed' : 'your turn';
    if (status !== 'interrupted') notify('agent-turn-complete', news);
  });
  conversation.on('thread/status/changed', ({ status }) => {
    if (status.type === 'active' && status.activeFlags.length > 0) notify('approval-requested', 'an approval waits');
  });
}
