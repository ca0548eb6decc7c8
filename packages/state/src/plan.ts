import type { PlanStep, EpiphanyThreadState as State, Subgoal } from '@epiphany/protocol';
import { amend } from './json.js';
import { byId, freeId, kindsById } from './records.js';

const MAX_EARLIER_STEPS = 100;
const STATUSES = { pending: 'pending', inProgress: 'active', completed: 'done' } as const;

/** The number of a subgoal that a plan made, or 0 for one that a patch made. */
function stepNumber({ id, origin }: Subgoal): number {
  return origin === 'model' ? Number(/^step-(\d{1,9})(-\d+)?$/.exec(id)?.[1] ?? 0) : 0;
}

function wordsOf(title: string): string {
  return title.trim().replace(/\s+/g, ' ').replace(/\.$/, '').toLowerCase();
}

/** Marks the steps of a plan that the user has changed from `before` to `after`. */
export function markEditedSteps(before: State, after: State): State {
  if (before.subgoals === after.subgoals) return after;
  const olds = byId(before.subgoals);
  const subgoals = after.subgoals?.map((subgoal) => {
    const old = olds.get(subgoal.id);
    const isEdited = old && old !== subgoal && stepNumber(subgoal) > 0;
    return isEdited ? amend(subgoal, { edited_from: old.edited_from ?? old.title }) : subgoal;
  });
  return amend(after, { subgoals });
}

/**
 * Writes the model's plan into the subgoals. A step keeps the id of the subgoal with its title. A plan replaces only
 * the unfinished steps of earlier plans: done steps stay, and so does every subgoal that a patch made or
 * the user edited, under the user's title.
 */
export function recordPlan(state: State, steps: readonly PlanStep[]): State {
  const subgoals = state.subgoals ?? [];
  const byTitle = new Map<string, Subgoal[]>();
  for (const subgoal of subgoals.toReversed()) {
    for (const title of new Set([subgoal.title, subgoal.edited_from ?? subgoal.title].map(wordsOf))) {
      const namesakes = byTitle.get(title) ?? [];
      namesakes.push(subgoal);
      byTitle.set(title, namesakes);
    }
  }
  const matched = new Set<Subgoal>();
  const taken = kindsById(state);
  let lastNumber = subgoals.reduce((last, subgoal) => Math.max(last, stepNumber(subgoal)), 0);

  const planned = steps
    .filter(({ step }) => step.trim() !== '')
    .flatMap(({ step, status: given }): Subgoal | [] => {
      const status = STATUSES[given];
      const known = byTitle.get(wordsOf(step))?.pop();
      if (!known) return { id: freeId(`step-${++lastNumber}`, taken), title: step.trim(), status, origin: 'model' };
      // The plan gives the step under both the user's title and its own.
      if (matched.has(known)) return [];
      matched.add(known);
      // A plan has no word for blocked or dropped.
      const unsayable = status === 'pending' && (known.status === 'blocked' || known.status === 'dropped');
      return unsayable ? known : amend(known, { status });
    });

  const plannedIds = new Set(planned.map(({ id }) => id));
  const omitted = subgoals.filter(({ id }) => !plannedIds.has(id));
  const done = new Set(
    omitted.filter((step) => stepNumber(step) > 0 && step.status === 'done').slice(-MAX_EARLIER_STEPS),
  );
  const kept = omitted.filter((subgoal) => stepNumber(subgoal) === 0 || subgoal.edited_from || done.has(subgoal));
  const active =
    planned.find(({ status }) => status === 'active') ?? kept.find(({ id }) => id === state.active_subgoal_id);
  return amend(state, { subgoals: [...kept, ...planned], active_subgoal_id: active?.id });
}
