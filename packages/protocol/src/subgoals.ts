import type { EpiphanyThreadState, Subgoal } from './state.js';

/** `active_subgoal_id`, unless that subgoal has since been done or dropped. */
export const focusedSubgoalId = ({ subgoals, active_subgoal_id: named }: EpiphanyThreadState): string | undefined =>
  subgoals?.find(({ id, status }) => id === named && status !== 'done' && status !== 'dropped')?.id;

/** The subgoal that is being worked on, if any. */
export function activeSubgoal(state: EpiphanyThreadState): Subgoal | undefined {
  const [{ subgoals = [] }, focused] = [state, focusedSubgoalId(state)];
  return subgoals.find(({ id }) => id === focused) ?? subgoals.find(({ status }) => status === 'active');
}
