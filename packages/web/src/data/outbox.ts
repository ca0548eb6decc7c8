import { type AppServerClient, hasCode, isDisconnection, type Params } from '@epiphany/app-server-protocol';
import { messageOf } from '@epiphany/protocol';
import { SENDING } from './draft-store.js';
import { drafts } from './drafts.js';
import { listTurns } from './follow-thread.js';
import { discardThread, startThread, takeThread } from './threads.js';

// A message is a draft until the server is known to have it. So it is neither lost, nor offered for sending twice.

export const draftKeys = (owner: string) => ({
  message: `${owner} message`,
  /** Why the last message came back to the box. */
  refusal: `${owner} refusal`,
  /** Before the id of each message that is on its way. */
  sending: owner + SENDING,
});

export interface Sending {
  text: string;
  /** For a first message, the thread that was started for it. */
  threadId?: string;
}

export const sendingAt = (key: string): Sending => JSON.parse(drafts.get(key) || '{"text":""}');

export interface Destination {
  owner: string;
  /** With none, a thread is started. */
  threadId?: string;
  runningTurnId?: string;
  settings?: Pick<Params<'turn/start'>, 'collaborationMode'>;
}

/** The ids of the messages whose answer this page is waiting for. */
const awaited = new Set<string>();

async function say(
  client: AppServerClient,
  { runningTurnId, settings }: Destination,
  message: Omit<Params<'turn/steer'>, 'expectedTurnId'>,
): Promise<void> {
  try {
    if (runningTurnId) {
      await client.request('turn/steer', { ...message, expectedTurnId: runningTurnId });
      return;
    }
  } catch (error) {
    // The turn has just ended, so the message starts the next.
    if (!hasCode(error, 'turnNotFound')) throw error;
  }
  await takeThread(client, message.threadId);
  await client.request('turn/start', { ...message, ...settings });
}

async function giveBack(client: AppServerClient, owner: string, id: string, reason: string): Promise<void> {
  const keys = draftKeys(owner);
  const { text, threadId } = sendingAt(keys.sending + id);
  drafts.set(keys.message, [text, drafts.get(keys.message)].filter(Boolean).join('\n'));
  drafts.set(keys.refusal, reason);
  drafts.set(keys.sending + id, '');
  if (threadId && threadId !== owner) await discardThread(client, threadId);
}

function arrived(owner: string, id: string, threadId: string): string {
  const keys = draftKeys(owner);
  drafts.set(keys.sending + id, '');
  if (threadId === owner) return threadId;
  // What was typed meanwhile follows the first message into its thread.
  drafts.set(draftKeys(threadId).message, drafts.get(keys.message));
  drafts.set(keys.message, '');
  return threadId;
}

/** Resolves with the thread that has the message, if it is known to have arrived. The model gets `expanded`. */
export async function send(
  client: AppServerClient,
  to: Destination,
  text: string,
  expanded = text,
): Promise<string | undefined> {
  const [keys, id] = [draftKeys(to.owner), crypto.randomUUID()];
  const keep = (threadId: string | undefined): void =>
    drafts.set(keys.sending + id, JSON.stringify({ text, threadId }));
  awaited.add(id);
  keep(to.threadId);
  drafts.set(keys.refusal, '');
  try {
    const threadId = to.threadId ?? (await startThread(client, keep));
    await say(client, to, { threadId, input: [{ type: 'text', text: expanded }], clientUserMessageId: id });
    return arrived(to.owner, id, threadId);
  } catch (error) {
    if (!isDisconnection(error)) await giveBack(client, to.owner, id, messageOf(error));
    return undefined;
  } finally {
    awaited.delete(id);
  }
}

/** Finds out what became of a message whose answer was lost with a connection. It resolves as `send` does. */
export async function inquire(client: AppServerClient, owner: string, id: string): Promise<string | undefined> {
  if (awaited.has(id)) return undefined;
  awaited.add(id);
  try {
    const { threadId } = sendingAt(draftKeys(owner).sending + id);
    const turns = threadId ? (await listTurns(client, threadId)).data : [];
    const isThere = turns.some(({ items }) =>
      items.some((item) => item.type === 'userMessage' && item.clientId === id),
    );
    if (threadId && isThere) return arrived(owner, id, threadId);
    await giveBack(client, owner, id, 'The connection was lost before your message arrived. It is back in the box.');
  } catch (error) {
    if (!isDisconnection(error)) await giveBack(client, owner, id, messageOf(error));
  } finally {
    awaited.delete(id);
  }
  return undefined;
}
