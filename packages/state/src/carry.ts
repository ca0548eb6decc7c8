import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { applyDelta, diffStates, keyOf } from './delta.js';
import { amend, type JsonObject, keysOfBoth, own, sameJson, valueAt } from './json.js';

/** The records of one of a state's lists, by key. */
export function recordsAt(state: State | undefined, at: readonly string[]): Map<string | undefined, JsonObject> {
  const list = valueAt(state, at);
  return new Map(Array.isArray(list) ? list.map((record) => [keyOf(record), record]) : []);
}

export const fieldsChanged = (before: JsonObject, after: JsonObject): string[] =>
  keysOfBoth(before, after).filter((key) => !sameJson(own(before, key), own(after, key)));

/** Makes in `target` the change that led from `before` to `after`, field by field. A record that it lacks comes whole. */
export function carryChange(target: State | undefined, before: State | undefined, after: State): State {
  if (target === before) return after;
  const delta = (diffStates(before, after) ?? []).map((change) => {
    if (change.op !== 'edit' || !change.put) return change;
    const [olds, targets] = [recordsAt(before, change.at), recordsAt(target, change.at)];
    const put = change.put.map(({ record, ...place }) => {
      const [old, there] = [olds.get(keyOf(record)), targets.get(keyOf(record))];
      if (!old || !there) return { ...place, record };
      return {
        ...place,
        record: amend(there, Object.fromEntries(fieldsChanged(old, record).map((key) => [key, record[key]]))),
      };
    });
    return { ...change, put };
  });
  return applyDelta(target, delta);
}
