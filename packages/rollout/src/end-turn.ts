import { interruptedFragment } from '@epiphany/context';
import { contextItemOf, type Payload, type RolloutEntry } from '@epiphany/protocol';
import { closeRequests } from '@epiphany/state';
import { bookkeeping } from './entries.js';
import type { ThreadLog } from './thread-log.js';

const OUTCOME_UNKNOWN =
  'Outcome unknown: the turn ended before this call returned. It may have run in part, in full or not at all. Look before you repeat it.';

/** Writes the end of the open turn, in one append and one fsync. It also ends a turn that a crash left open. */
export async function endTurn(log: ThreadLog, outcome: Payload<'turn_completed'>): Promise<void> {
  await log.transact(
    (view) => {
      const { openTurn: turn, state, conversation } = view;
      if (!turn) return [];
      const entries: RolloutEntry[] = [...conversation.openCalls.keys()].map((call_id) => ({
        type: 'history',
        payload: { type: 'tool_output', call_id, output: OUTCOME_UNKNOWN },
      }));
      if (outcome.status === 'interrupted' && turn.kind !== 'compaction') {
        entries.push({ type: 'history', payload: contextItemOf(interruptedFragment()) });
      }
      if (state && turn.kind === 'user') {
        const closed = closeRequests(state, turn.id, outcome.status === 'completed' ? 'answered' : outcome.status);
        entries.push(...bookkeeping(view, () => closed, { seen: true }));
        if (!turn.hasStateRecord) entries.push(log.stateEntry(closed));
      }
      return [...entries, { type: 'turn_completed', payload: outcome }];
    },
    { durable: true },
  );
}
