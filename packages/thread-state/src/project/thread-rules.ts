import type { Memory } from '@epiphany/memory';
import {
  EpiphanyError,
  type Invariant,
  isObject,
  type RolloutEntry,
  ruleSchema,
  type EpiphanyThreadState as State,
} from '@epiphany/protocol';
import { bookkeeping, revisionEntry, type ThreadView, withRunningRequests } from '@epiphany/rollout';
import { sameRule, withProjectRules } from '@epiphany/state';

// A project's rules reach a thread as invariants of its state, so the block, the gates and the checks need no second list.

/** Where a thread's rules come from. `atTop` is whether the thread's paths start where those of the rules do. */
export interface RuleSource {
  memory: Memory;
  atTop: boolean;
}

/** A thread's state with the project's rules as they are now. A project that remembers anything makes a thread active. */
export function stateWithRules(view: ThreadView, { memory, atTop }: RuleSource, state = view.state): State | undefined {
  const rules = memory.rules.map((rule) => (atTop ? rule : { ...rule, code_refs: undefined }));
  if (!state && (view.meta.plain || rules.length + memory.notes.length === 0)) return undefined;
  // A thread that began later has the rule from somewhere else, such as the map of another branch.
  const unpinned = memory.unpinned.filter(({ at }) => view.createdAt <= at);
  return withProjectRules(state ?? { revision: view.lastRevision + 1 }, rules, unpinned);
}

/** The records that bring a thread up to date with its project. */
export function ruleEntries(view: ThreadView, source: RuleSource): RolloutEntry[] {
  const next = stateWithRules(view, source);
  if (!next || next === view.state) return [];
  return view.state
    ? bookkeeping(view, () => next)
    : [revisionEntry(view, withRunningRequests(view, next), { origin: 'harness' })];
}

const wordsOf = (invariant: Invariant | undefined): string => JSON.stringify(invariant && ruleSchema.parse(invariant));

/** Makes the project follow a user's patch: one that pins, edits or removes a rule of the project's by its id. */
export async function passOnRules(
  memory: Memory,
  before: State | undefined,
  after: State,
  patch: unknown,
): Promise<void> {
  if (before?.invariants === after.invariants) return;
  const earlier = new Map(before?.invariants?.map((invariant) => [invariant.id, invariant]));
  const changed = (after.invariants ?? []).filter((now) => now !== earlier.get(now.id));
  const narrowed = changed.find((now) => !now.scope && earlier.get(now.id)?.scope);
  if (narrowed) {
    const message = `${JSON.stringify(narrowed.id)} is the project's rule. Unpin it, and then pin it for this thread.`;
    throw new EpiphanyError('invalidPatch', message);
  }
  for (const now of changed) {
    const was = earlier.get(now.id);
    if (!now.scope) {
      if (memory.unpinned.some(({ id }) => id === now.id)) await memory.allow(now.id);
    } else if (!was?.scope || wordsOf(was) !== wordsOf(now)) {
      const known = memory.rules.find((rule) => sameRule(was ?? { ...now, scope: undefined }, rule));
      const isTaken = !known && memory.rules.some(({ id }) => id === now.id);
      await memory.pin({ ...now, id: known?.id ?? (isTaken ? `${now.id}-${memory.rules.length + 1}` : now.id) });
    }
  }
  const removed: unknown[] = isObject(patch) && Array.isArray(patch.remove) ? patch.remove : [];
  for (const was of earlier.values()) {
    const rule = was.scope && removed.includes(was.id) && memory.rules.find((known) => sameRule(was, known));
    if (rule) await memory.unpin(rule);
  }
}
