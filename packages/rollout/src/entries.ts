import { type EpiphanyThreadState, type Origin, type RolloutEntry, textOf, type UserItem } from '@epiphany/protocol';
import { diffStates, openRequest } from '@epiphany/state';
import type { ThreadView } from './replay.js';

/** Who changes the state. */
export interface Author {
  origin: Origin;
  /** The change comes from the thread's own model, which therefore need not be told of it. */
  seen?: boolean;
  /** For another agent's model. */
  sight?: Sight;
}

/** The state as a model last heard of it. A change or a refusal brings it up to date. */
export interface Sight {
  state: EpiphanyThreadState | undefined;
}

type PatchEntry = Extract<RolloutEntry, { type: 'epiphany_patch' }>;

/** The record of a change that takes a new revision. */
export function revisionEntry(
  view: Pick<ThreadView, 'state' | 'lastRevision' | 'openTurn'>,
  next: EpiphanyThreadState,
  { origin, seen }: Author,
): PatchEntry {
  const stamped = view.openTurn ? { ...next, last_updated_turn_id: view.openTurn.id } : next;
  const delta = diffStates(view.state, { ...stamped, revision: view.lastRevision + 1 });
  return { type: 'epiphany_patch', payload: { revision: view.lastRevision + 1, origin, delta, seen } };
}

/** The record of the harness's bookkeeping, which takes no revision. None on a plain thread, or if nothing changes. */
export function bookkeeping(
  { state }: ThreadView,
  change: (state: EpiphanyThreadState) => EpiphanyThreadState,
  { seen }: Pick<Author, 'seen'> = {},
): RolloutEntry[] {
  const delta = state && diffStates(state, change(state));
  return state && delta
    ? [{ type: 'epiphany_patch', payload: { revision: state.revision, origin: 'harness', delta, seen } }]
    : [];
}

const withRequest = (state: EpiphanyThreadState, turnId: string, input: UserItem): EpiphanyThreadState =>
  openRequest(state, { turnId, text: textOf(input) || '(an attachment)' });

/** Notes a message of the user's in the ledger. */
export const requestEntries = (view: ThreadView, turnId: string, input: UserItem): RolloutEntry[] =>
  bookkeeping(view, (state) => withRequest(state, turnId, input), { seen: true });

/** A thread that gets its first state in the middle of a turn starts its ledger with that turn's requests. */
export function withRunningRequests(
  { openTurn, conversation }: ThreadView,
  first: EpiphanyThreadState,
): EpiphanyThreadState {
  if (!openTurn) return first;
  return [...conversation.history, ...conversation.waiting]
    .filter((item): item is UserItem => item.type === 'user' && openTurn.inputIds.includes(item.id))
    .reduce((state, input) => withRequest(state, openTurn.id, input), first);
}
