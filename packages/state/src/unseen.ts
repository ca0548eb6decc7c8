import { clip, type EpiphanyThreadState as State } from '@epiphany/protocol';
import { fieldsChanged, recordsAt } from './carry.js';
import { diffStates, keyOf } from './delta.js';
import { Problems } from './patch/problems.js';

/** What people write. The rest of a state follows from checks and from the harness's own notes. */
const WRITTEN = [
  'objective',
  'active_subgoal_id',
  'subgoals',
  'invariants',
  'graphs',
  'graph_frontier',
  'scratch',
  'observations',
];
const MAX_QUOTED = 2000;

/** A changed field of the state or of a record, or a record that came or went. */
interface Edit {
  place: string;
  field?: string;
  value: unknown;
}

function editsBetween(before: State, after: State): Edit[] {
  return (diffStates(before, after) ?? []).flatMap((change): Edit[] => {
    const list = change.at.join('.');
    if (!WRITTEN.includes(change.at[0] ?? '')) return [];
    if (change.op !== 'edit') return [{ place: list, value: change.op === 'set' ? change.value : undefined }];
    const olds = recordsAt(before, change.at);
    const placeOf = (key: string | undefined): string => `${list}[${JSON.stringify(key)}]`;
    const puts = (change.put ?? []).flatMap(({ record }): Edit[] => {
      const [place, old] = [placeOf(keyOf(record)), olds.get(keyOf(record))];
      if (!old) return [{ place, value: record }];
      const fields = fieldsChanged(old, record).filter((field) => list !== 'invariants' || field !== 'status');
      return fields.map((field) => ({ place, field, value: record[field] }));
    });
    return [...puts, ...(change.drop ?? []).map((key) => ({ place: placeOf(key), value: undefined }))];
  });
}

/**
 * Refuses a model's change from `now` to `next` if it overwrites what changed since the state that it has `seen`.
 * @throws EpiphanyError `invalidPatch`, with the text that stands.
 */
export function guardUnseen(seen: State, now: State, next: State): void {
  const theirs = editsBetween(seen, now);
  if (theirs.length === 0) return;
  const mine = new Map<string, (string | undefined)[]>();
  for (const { place, field } of editsBetween(now, next)) mine.set(place, [...(mine.get(place) ?? []), field]);
  const problems = new Problems();
  for (const { place, field, value } of theirs) {
    if (!mine.get(place)?.some((other) => !other || !field || other === field)) continue;
    const what = value === undefined ? 'removed this' : `set this to ${clip(JSON.stringify(value), MAX_QUOTED)}`;
    problems.add(field ? `${place}.${field}` : place, `the user has just ${what}. Work from that`);
  }
  problems.throwIfAny();
}
