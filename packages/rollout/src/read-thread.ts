import type { EpiphanyThreadState, RolloutRecord } from '@epiphany/protocol';
import { closeRequests } from '@epiphany/state';
import { replay, type ThreadView } from './replay.js';
import { surviving } from './surviving.js';

/** A turn that is open and not running was cut short by a crash. It reads as a resume will end it. */
export function stateOf({ state, openTurn }: ThreadView, isRunning: () => boolean): EpiphanyThreadState | undefined {
  return state && openTurn?.kind === 'user' && !isRunning() ? closeRequests(state, openTurn.id, 'interrupted') : state;
}

/** A stored thread as every reader gets it: without what rewinds dropped, and with the trace of a crash mended. */
export function readThread(
  all: readonly RolloutRecord[],
  { running = false } = {},
): { records: RolloutRecord[]; view: ThreadView } {
  const { records } = surviving(all);
  const view = replay(records);
  return { records, view: { ...view, state: stateOf(view, () => running) } };
}
