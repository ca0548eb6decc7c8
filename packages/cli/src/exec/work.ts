import type { AppServerClient } from '@epiphany/app-server-protocol';
import { type AgentTask, isAtWork, succeeded, type Turn } from '@epiphany/protocol';
import { exitCodes } from '../exit.js';
import { print, printError, printWarning } from '../terminal/output.js';
import { askAtTerminal } from '../threads/ask.js';
import { reportAgents } from './agents.js';
import { interruptOnSignal, whyEnded } from './ending.js';

/** Sees to its end the turn of specialists that `start` may begin. Returns whether all of them ended well. */
export async function runWork(
  client: AppServerClient,
  threadId: string,
  start: () => Promise<{ turn: Turn | null }>,
): Promise<boolean> {
  const outcomes = new Map<string, AgentTask>();
  askAtTerminal(client);
  reportAgents(client);
  client.on('thread/epiphany/agentUpdated', ({ agent }) => {
    // The tasks that a kill left are heard of too, and are no part of this work.
    if (isAtWork(agent) || outcomes.has(agent.id)) outcomes.set(agent.id, agent);
  });
  client.on('warning', ({ message }) => printWarning(message));
  client.on('item/completed', ({ item }) => item.type === 'agentMessage' && print(item.text));
  // Taking the thread up may first end a turn that a kill left open.
  const ended = new Map<string, Turn>();
  let onEnd = (): void => {};
  client.on('turn/completed', ({ turn }) => (ended.set(turn.id, turn), onEnd()));
  const { turn: started } = await start();
  if (!started) return true;
  interruptOnSignal(client, threadId);
  const { status, error } = await new Promise<Turn>((done) => {
    onEnd = () => {
      const turn = ended.get(started.id);
      if (turn) done(turn);
    };
    onEnd();
  });
  if (status !== 'completed') printError(whyEnded({ error }));
  const isWell = status === 'completed' && [...outcomes.values()].every(succeeded);
  if (!isWell) process.exitCode = status === 'interrupted' ? exitCodes.interrupted : exitCodes.negative;
  return isWell;
}
