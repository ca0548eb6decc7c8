import type { AppServerClient, Result } from '@epiphany/app-server-protocol';
import type { Turn } from '@epiphany/protocol';
import { formatItem, formatPlan } from '../format/item.js';
import { count, dotted } from '../format/layout.js';
import { formatFinish } from '../format/state.js';
import { print, printNote, printWarning } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { reportAgents } from './agents.js';

/** Tells of the turn on stderr as it goes. Returns what prints its answer, which is all that stdout gets. */
export function reportAsText(
  client: AppServerClient,
  { thread, model, cwd }: Result<'thread/start'>,
): (turn: Turn) => void {
  // A message is the answer unless more work follows it, so each waits for what comes next.
  let message = '';
  let tokens = 0;
  const note = (text: string) => {
    printNote(message);
    message = '';
    printNote(text);
  };

  printNote(dim(dotted(`thread ${thread.id}`, model)));
  reportAgents(client);
  client.on('item/started', ({ item }) => {
    if ('status' in item) note('');
  });
  client.on('item/completed', ({ item }) => {
    if (item.type === 'agentMessage') {
      note('');
      message = item.text;
    } else if (item.type !== 'userMessage') {
      printNote(formatItem(item, cwd));
    }
  });
  client.on('turn/plan/updated', ({ plan, explanation }) => note(formatPlan(plan, explanation)));
  client.on('warning', ({ message: text, silentSeconds }) =>
    silentSeconds === 0 ? printNote(dim(text)) : printWarning(text),
  );
  client.on('error', ({ error, willRetry }) => {
    if (willRetry) printWarning(`${error.message} Trying again.`);
  });
  client.on('thread/tokenUsage/updated', ({ tokenUsage }) => {
    tokens = tokenUsage.total.totalTokens;
  });

  return (turn) => {
    if (tokens > 0) printNote(dim(`${count(tokens, 'token')} used by this thread`));
    (turn.status === 'completed' ? print : printNote)(message);
    if (turn.finish) printNote(formatFinish(turn.finish));
  };
}
