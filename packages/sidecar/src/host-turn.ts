import type { EpiphanyThreadState as State, LedgerRequest } from '@epiphany/protocol';
import { closeRequests, openRequest, staleClaimIds } from '@epiphany/state';

// A host's turn is no turn of the rollout, since several conversations run at once. The ledger alone knows of it.

const openRequestsOf = ({ ledger }: State, conversationId: string): LedgerRequest[] =>
  ledger?.requests?.filter(({ status, conversation_id }) => status === 'open' && conversation_id === conversationId) ??
  [];

export const openTurnOf = (state: State, conversationId: string): string | undefined =>
  openRequestsOf(state, conversationId).at(-1)?.turn_id;

/** Ends what the conversation has open, apart from the turn `sparing`. With nothing open, the state stays as it is. */
export function closeConversation(
  state: State,
  conversationId: string,
  status: Exclude<LedgerRequest['status'], 'open'>,
  sparing?: string,
): State {
  return openRequestsOf(state, conversationId)
    .filter(({ turn_id }) => turn_id !== sparing)
    .reduce((next, { turn_id }) => closeRequests(next, turn_id, status), state);
}

/** A prompt in the open turn is a steer. One in a new turn means that the host never finished the last. */
export function startRequest(state: State, request: { turnId: string; text: string; conversationId: string }): State {
  return openRequest(closeConversation(state, request.conversationId, 'interrupted', request.turnId), request);
}

/**
 * The claims that the turn did not make stale itself. Each event is a new process, so this is worked out from
 * the files that the turn wrote, rather than remembered from its start.
 */
export function staleBeforeTurn(shown: State, turnId: string): string[] {
  const written = new Set(shown.ledger?.files?.filter(({ turn_id }) => turn_id === turnId).map(({ path }) => path));
  return staleClaimIds(shown, ({ path }) => !written.has(path));
}
