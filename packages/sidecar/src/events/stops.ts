import { type EpiphanyThreadState as State, type LedgerRequest, messageOf } from '@epiphany/protocol';
import { bookkeeping, type ThreadLog } from '@epiphany/rollout';
import { closeRequests } from '@epiphany/state';
import { ConversationCache } from '../conversation-cache.js';
import type { StopAnswer } from '../host-finish.js';
import { closeConversation } from '../host-turn.js';
import { type Handler, isEnforced, loadFinish, said, turnIdOf, wakeUps } from './handler.js';

/** Every event replays what follows the last whole state, so one is due sooner than on other threads. */
const WHOLE_STATE_AFTER = 1 / 4;

/** As at the end of any turn, a state record follows: it is what keeps the next event's reverse scan short. */
async function endHostTurn(log: ThreadLog, close: (state: State) => State): Promise<undefined> {
  await log.transact(
    (view) => {
      const closed = view.state && close(view.state);
      return closed ? [...bookkeeping(view, () => closed), log.stateEntry(closed, WHOLE_STATE_AFTER)] : [];
    },
    { durable: true },
  );
}

export const stopAs =
  (status: Exclude<LedgerRequest['status'], 'open'>): Handler =>
  async ({ event, log }) => {
    await log.transact(({ state }) =>
      state ? said(turnIdOf(state, event), 'answer', event.last_assistant_message) : [],
    );
    return endHostTurn(log, (state) => {
      const closed = closeRequests(state, turnIdOf(state, event), status);
      // Those tasks still edit under it.
      return event.background_tasks?.length && state.intent ? { ...closed, intent: state.intent } : closed;
    });
  };

export const finish: Handler = async (context) => {
  const { event, home, root, log } = context;
  if (event.session_crons?.length) wakeUps(home, event).write(event.session_crons.map(({ prompt }) => prompt ?? ''));
  const { state } = log.view;
  const turn = state && { home, root, conversationId: event.session_id, turnId: turnIdOf(state, event) };
  const mayHaveChanged =
    turn && (isEnforced(state) || state.ledger?.files?.some(({ turn_id }) => turn_id === turn.turnId));
  let stop: StopAnswer | undefined;
  try {
    if (mayHaveChanged)
      stop = await (await loadFinish()).finishTurn(turn, log.view.meta.id, event.stop_hook_active === true);
  } catch (error) {
    // Silence would pass for a turn that changed nothing.
    stop = { systemMessage: `Epiphany checked nothing: ${messageOf(error)}` };
  }
  if (!stop || !('decision' in stop)) await stopAs('answered')(context);
  return stop && { stop };
};

export const endConversation: Handler = async ({ event, home, root, log }) => {
  if (log.view.state && isEnforced(log.view.state))
    (await loadFinish()).forgetTurn({ home, root, conversationId: event.session_id });
  for (const name of ['rules', 'notes', 'checks', 'where', 'timers'])
    new ConversationCache(home, event.session_id, name).forget();
  return endHostTurn(log, (state) => closeConversation(state, event.session_id, 'interrupted'));
};

/** Claude Code has no event for an interrupted turn, so the next prompt ends it. */
export const leaveOldTurn: Handler = async ({ event, log }) => {
  const close = (state: State): State => closeConversation(state, event.session_id, 'interrupted', event.turn_id ?? '');
  if (!event.agent_id) await log.transact((view) => bookkeeping(view, close));
  return undefined;
};
