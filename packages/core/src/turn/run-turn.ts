import type { TurnError } from '@epiphany/protocol';
import { messageOf, type Payload } from '@epiphany/protocol/internal';
import { staleClaimIds } from '@epiphany/state/internal';
import { ending, startedTurn } from '../rollout/transcript.js';
import { callTools } from '../tools/call-tool.js';
import { specsOf } from '../tools/tool.js';
import { toolsFor } from '../tools/toolbox.js';
import { AutoCompaction } from './compact.js';
import { endTurn } from './end-turn.js';
import { ModelError } from './model-error.js';
import { preparePrompt } from './prompt.js';
import { sample } from './sample.js';
import type { TurnContext } from './turn-context.js';
import { Unfinished } from './unfinished.js';

/** Asks the model, runs the tools that it calls, and asks again, until it is done and no input waits. */
export async function work(turn: TurnContext): Promise<void> {
  const { session } = turn;
  const compaction = new AutoCompaction(turn);
  const unfinished = new Unfinished();
  await noteStaleClaims(turn);
  do {
    const tools = await toolsFor(turn);
    const specs = specsOf(tools);
    await compaction.beforeRequest(specs);
    await preparePrompt(turn);
    // Not before: the prompt may need the workspace's digest, which would have to wait for the snapshot.
    if (session.view.state) session.workspace.warmSnapshots();
    const response = await sample(turn, specs);
    if (!response.ok) {
      await compaction.afterRefusal(response.error, specs);
      continue;
    }
    compaction.afterResponse();
    await callTools(turn, tools, response.calls);
    const goOn = unfinished.after(response);
    if (goOn) {
      session.warn(goOn.warning);
      await session.log.append(goOn.entry);
      continue;
    }
    // Under the log's lock, a steer is either seen here or refused.
    if (response.calls.length === 0) {
      await session.log.transact(({ conversation }) => {
        turn.ending = conversation.waiting.length === 0;
        return [];
      });
    }
  } while (!turn.ending);
}

async function noteStaleClaims(turn: TurnContext): Promise<void> {
  const { view, workspace } = turn.session;
  if (view.state?.mode?.name === 'enforce')
    turn.staleClaims = staleClaimIds(await workspace.anchors.resolve(view.state));
}

/** Takes a started turn to its end, whatever happens on the way. */
export async function runTurn(turn: TurnContext, body: (turn: TurnContext) => Promise<void>): Promise<void> {
  const { session } = turn;
  const startedAt = session.view.openTurn?.startedAt ?? session.view.updatedAt;
  const fail = (cause: unknown): Payload<'turn_completed'> => {
    const error: TurnError = {
      message: messageOf(cause),
      codexErrorInfo: cause instanceof ModelError ? cause.info : 'other',
    };
    turn.emit({ type: 'error', turnId: turn.id, error, willRetry: false });
    return { status: 'failed', error };
  };

  let outcome: Payload<'turn_completed'> = { status: 'completed' };
  try {
    await body(turn);
  } catch (error) {
    outcome = turn.signal.aborted ? { status: 'interrupted' } : fail(error);
  }
  turn.ending = true;
  try {
    if (turn.signal.aborted) await session.commands.killAll();
    for (const finish of turn.atEnd) await finish();
    await session.writes.flush();
    await endTurn(session.log, outcome);
  } catch (error) {
    // The end is not on disk, so the turn must not pass for completed. The next turn closes it in the rollout.
    const end = ending(startedAt, new Date().toISOString(), outcome.error ? outcome : fail(error));
    turn.emit({ type: 'turnCompleted', turn: { ...startedTurn(turn.id, startedAt), ...end } });
  }
}
