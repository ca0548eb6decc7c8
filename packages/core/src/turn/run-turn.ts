import { type Callbacks, messageOf, type Payload, type TurnError, type TurnKind } from '@epiphany/protocol';
import { ending, endTurn, type RunningTurn, startedTurn } from '@epiphany/rollout';
import type { Thread } from '@epiphany/thread-state';
import { v7 as newId } from 'uuid';
import { ModelError } from '../loop/model-error.js';

/** What others may do to a turn while it runs. */
export class TurnHandle implements RunningTurn {
  readonly id = newId();
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  #ending = false;

  constructor(readonly kind: TurnKind) {}

  get ending(): boolean {
    return this.#ending;
  }

  close(): void {
    this.#ending = true;
  }

  abort(): void {
    this.#controller.abort();
  }
}

/** Takes a started turn to its end, whatever happens on the way. */
export async function runTurn(
  { log, events, commands }: Pick<Thread, 'log' | 'events' | 'commands'>,
  turn: TurnHandle,
  makeCallbacks: () => Promise<Callbacks[]>,
  body: (callbacks: Callbacks[]) => Promise<void>,
): Promise<void> {
  const startedAt = log.view.openTurn?.startedAt ?? log.view.updatedAt;
  const fail = (cause: unknown): Payload<'turn_completed'> => {
    const error: TurnError = {
      message: messageOf(cause),
      codexErrorInfo: cause instanceof ModelError ? cause.info : 'other',
    };
    events.emit({ type: 'error', turnId: turn.id, error, willRetry: false });
    return { status: 'failed', error };
  };

  let outcome: Payload<'turn_completed'> = { status: 'completed' };
  let callbacks: Callbacks[] = [];
  try {
    callbacks = await makeCallbacks();
    await body(callbacks);
  } catch (error) {
    outcome = turn.signal.aborted ? { status: 'interrupted' } : fail(error);
  }
  turn.close();
  try {
    if (turn.signal.aborted) await commands.killAll();
    for (const set of callbacks) outcome = { ...outcome, ...(await set.afterTurn?.()) };
    await endTurn(log, outcome);
  } catch (error) {
    // The end is not on disk, so the turn must not pass for completed. The next turn closes it in the rollout.
    const end = ending(startedAt, new Date().toISOString(), outcome.error ? outcome : fail(error));
    events.emit({ type: 'turnCompleted', turn: { ...startedTurn(turn.id, startedAt), ...end } });
  }
}
