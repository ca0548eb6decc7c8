import type { Invariant, Rule, EpiphanyThreadState as State } from '@epiphany/protocol';
import { amend } from './json.js';
import { freeId, kindsById } from './records.js';
import { dropDangling } from './references.js';

const placesOf = ({ code_refs: refs = [] }: Rule): string => refs.map(({ path, symbol }) => `${path} ${symbol}`).join();

/** The invariant that stands for a project's rule in a thread. It may have had to take another id there. */
export function sameRule(invariant: Pick<Invariant, 'id' | 'description' | 'scope'>, rule: Rule): boolean {
  return invariant.description === rule.description || (invariant.scope === 'project' && invariant.id === rule.id);
}

/** A rule of the map's or the thread's keeps its check and its paths, where the project's in the same words has none. */
const wouldWeaken = ({ scope, origin, check, protect }: Invariant, rule: Rule): boolean =>
  !scope && origin === 'user' && Boolean((check && !rule.check) || (protect?.length && !rule.protect?.length));

function taken(was: Invariant, rule: Rule): Invariant {
  const { description, rationale, check, protect } = rule;
  return amend(was, {
    description,
    rationale,
    check,
    protect,
    // The thread may have anchored them anew.
    code_refs: placesOf(was) === placesOf(rule) || !rule.code_refs ? was.code_refs : rule.code_refs,
    status: was.description === description && was.check === check ? was.status : 'assumed',
    origin: 'user',
    scope: 'project',
    proposed: undefined,
  });
}

/** The state with exactly these rules of the project's, and without those `unpinned`. The same object if it has that. */
export function withProjectRules(
  state: State,
  rules: readonly Rule[],
  unpinned: readonly Pick<Rule, 'id' | 'description'>[] = [],
): State {
  const left = new Set(rules);
  const kept = (state.invariants ?? []).flatMap((invariant) => {
    const rule = [...left].find((candidate) => sameRule(invariant, candidate) && !wouldWeaken(invariant, candidate));
    if (rule) left.delete(rule);
    if (rule) return taken(invariant, rule);
    const isUnpinned = unpinned.some(
      ({ id, description }) => id === invariant.id && description === invariant.description,
    );
    return invariant.scope === 'project' || isUnpinned ? [] : invariant;
  });
  const others = kindsById({ ...state, invariants: undefined });
  const invariants = [...left].reduce((list, rule) => {
    const id = freeId(rule.id, { has: (wanted) => others.has(wanted) || list.some((there) => there.id === wanted) });
    return [...list, taken({ id, description: rule.description, status: 'assumed' }, rule)];
  }, kept);
  const next = amend(state, { invariants });
  return next === state ? state : dropDangling(next);
}

/** The state with a rule that the model took from the user's words, unless it has a rule in those words. */
export function withProposedRule(state: State, { id, description }: Rule): State {
  const { invariants = [] } = state;
  if (invariants.some((there) => there.origin === 'user' && there.description === description)) return state;
  const rule = {
    id: freeId(id, kindsById(state)),
    description,
    status: 'assumed',
    origin: 'user',
    proposed: true,
  } as const;
  return { ...state, invariants: [...invariants, rule] };
}
