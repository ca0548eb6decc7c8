import type { EpiphanyThreadState as State, RolloutEntry, RolloutRecord } from '@epiphany/protocol';
import { apply, replay, revisionEntry } from '@epiphany/rollout';
import { diffStates, keepEdit, keepRules } from '@epiphany/state';

/** The state that a history with no branches leaves if cut at an index; and that with all that the user wrote later. */
export function statesAtCut(
  records: readonly RolloutRecord[],
  at: number,
): { earlier: State | undefined; kept: State | undefined } {
  const view = replay(records.slice(0, at));
  const earlier = view.state;
  let kept = earlier;
  for (const record of records.slice(at)) {
    const before = view.state;
    apply(view, record);
    if (record.type === 'epiphany_patch' && record.payload.origin === 'user' && view.state)
      kept = keepEdit(kept, before, view.state);
  }
  // An edit that left nothing does not make a plain thread active.
  if (!earlier && kept && !diffStates({ revision: kept.revision }, kept)) kept = undefined;
  return { earlier, kept: view.state && keepRules(view.state, kept) };
}

/** The record that leads from one of those states to the other, after `lastRevision`. None if they are equal. */
export function keptEntries({ earlier, kept }: ReturnType<typeof statesAtCut>, lastRevision: number): RolloutEntry[] {
  if (!kept || !diffStates(earlier, kept)) return [];
  const { type, payload } = revisionEntry({ state: earlier, lastRevision, openTurn: undefined }, kept, {
    origin: 'user',
  });
  return [{ type, payload: { ...payload, kept_rules: true } }];
}
