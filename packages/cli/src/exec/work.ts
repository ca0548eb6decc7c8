import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { Turn } from '@epiphany/protocol';
import { exitCodes, onStopSignal } from '../exit.js';
import { print, printError, printWarning } from '../terminal/output.js';
import { askAtTerminal } from '../threads/ask.js';
import { reportAgents } from './agents.js';

/** Sees to its end the turn of specialists that `start` may begin. Returns whether all of them ended well. */
export async function runWork(
  client: AppServerClient,
  threadId: string,
  start: () => Promise<{ turn: Turn | null }>,
): Promise<boolean> {
  const outcomes = new Map<string, string>();
  askAtTerminal(client);
  reportAgents(client);
  client.on('thread/epiphany/agentUpdated', ({ agent }) => outcomes.set(agent.id, agent.status));
  client.on('warning', ({ message }) => printWarning(message));
  client.on('item/completed', ({ item }) => item.type === 'agentMessage' && print(item.text));
  const completed = new Promise<Turn>((done) => client.on('turn/completed', ({ turn }) => done(turn)));
  const started = await start();
  if (!started.turn) return true;
  // The request fails only if the turn has just ended by itself.
  onStopSignal(() => void client.request('turn/interrupt', { threadId, turnId: '' }).catch(() => {}));
  const { status, error } = await completed;
  if (status !== 'completed') printError(error?.message ?? 'The turn was interrupted.');
  const isWell = status === 'completed' && [...outcomes.values()].every((each) => each === 'landed' || each === 'done');
  if (!isWell) process.exitCode = status === 'interrupted' ? exitCodes.interrupted : exitCodes.negative;
  return isWell;
}
