import type { Turn } from '@epiphany/protocol';
import type { TurnKind, UserItem } from '@epiphany/protocol/internal';
import { v7 as newId } from 'uuid';
import { resolveModel } from '../config/providers.js';
import { type Choices, checkFolder, choose, settingsEntries, settingsOf } from '../config/settings.js';
import { startedTurn } from '../rollout/transcript.js';
import type { Session } from '../session/session.js';
import { requestEntries } from '../state/entries.js';
import { runTurn } from './run-turn.js';
import { TurnContext } from './turn-context.js';

export interface TurnOptions extends Choices {
  /** A JSON Schema that the final answer has to follow. */
  outputSchema?: object | null;
  clientMessageId?: string | null;
}

interface TurnRequest {
  kind: TurnKind;
  options?: TurnOptions;
  /** The user's message, which can be read only once the turn's folder and the model's window are known. */
  readInput?: (cwd: string, window: number | undefined) => UserItem;
  body: (turn: TurnContext) => Promise<void>;
}

/** Resolves once the turn has started. The turn runs on, and `turnCompleted` tells of its end. */
export function startTurn(session: Session, request: TurnRequest): Promise<Turn> {
  return new Promise((started, refused) => {
    session.runner
      .exclusively(async () => {
        const turn = await openTurn(session, request);
        started(startedTurn(turn.id, session.view.updatedAt));
        await runTurn(turn, request.body);
      })
      .catch(refused);
  });
}

/** Writes the turn's first record. All that can refuse the turn comes before it, so that a refusal changes nothing. */
async function openTurn(session: Session, { kind, options = {}, readInput }: TurnRequest): Promise<TurnContext> {
  const config = session.reloadConfig();
  const chosen = choose(config, session.view.settings, options);
  const { cwd, modelProvider, model } = settingsOf(config, chosen, session.view.meta.cwd);
  const target = await resolveModel(config, modelProvider, model, session.harness.home);

  const turn = new TurnContext(session, newId(), kind, target, options.outputSchema ?? undefined);
  session.runner.turn = turn;
  const input = readInput?.(checkFolder(cwd), turn.knownWindow);
  await session.writes.flush();
  await session.rewinds.finish();
  await session.log.transact((view) => [
    ...settingsEntries(session.config, view.settings, options),
    { type: 'turn_started', payload: { turn_id: turn.id, kind, input } },
    ...(input ? requestEntries(view, turn.id, input) : []),
  ]);
  return turn;
}
