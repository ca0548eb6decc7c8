import type { EpiphanyThreadState } from './state.js';

/** `active_subgoal_id`, unless that subgoal has since been done or dropped. */
export const focusedSubgoalId = ({ subgoals, active_subgoal_id: named }: EpiphanyThreadState): string | undefined =>
  subgoals?.find(({ id, status }) => id === named && status !== 'done' && status !== 'dropped')?.id;
