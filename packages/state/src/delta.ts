import { type EpiphanyThreadState as State, isObject, type StateDelta } from '@epiphany/protocol';
import { isEmpty, type JsonObject, keysOfBoth, own, sameJson } from './json.js';

type Change = StateDelta[number];
type ListEdit = Extract<Change, { op: 'edit' }>;

/** Objects that change key by key. None has a required field, so a lost delta cannot leave one invalid. */
const CONTAINERS = new Set(['graphs', 'architecture', 'dataflow', 'graph_frontier', 'scratch', 'churn', 'ledger']);

/** What tells a record from the others of its list. Stored deltas depend on it. */
export function keyOf(record: unknown): string | undefined {
  if (!isObject(record)) return undefined;
  const { id, path, command, turn_id: turn, steer } = record;
  const key = id ?? path ?? command ?? turn;
  if (typeof key !== 'string') return undefined;
  return typeof steer === 'number' ? `${key}#${steer}` : key;
}

/** The list's records by key, if each has a key of its own. */
function keyed(list: unknown): Map<string, { record: JsonObject; index: number }> | undefined {
  if (!Array.isArray(list)) return undefined;
  const records = new Map<string, { record: JsonObject; index: number }>();
  for (const [index, record] of list.entries()) {
    const key = keyOf(record);
    if (key === undefined || records.has(key)) return undefined;
    records.set(key, { record, index });
  }
  return records;
}

function diffList(at: string[], before: unknown, after: unknown): ListEdit | undefined {
  const old = keyed(before);
  const now = old && keyed(after);
  if (!old || !now) return undefined;
  const put: NonNullable<ListEdit['put']> = [];
  let previous: string | null = null;
  let lastUnmoved = -1;
  for (const [key, { record }] of now) {
    const was = old.get(key);
    if (!was || was.index < lastUnmoved) put.push({ record, after: previous });
    else {
      lastUnmoved = was.index;
      if (!sameJson(was.record, record)) put.push({ record });
    }
    previous = key;
  }
  const drop = [...old.keys()].filter((key) => !now.has(key));
  return { op: 'edit', at, ...(put.length > 0 && { put }), ...(drop.length > 0 && { drop }) };
}

function diffObjects(parent: string[], before: JsonObject, after: JsonObject): Change[] {
  return keysOfBoth(before, after).flatMap((key): Change[] => {
    const [old, value, at] = [own(before, key), own(after, key), [...parent, key]];
    if (sameJson(old, value)) return [];
    const whole: Change = value === undefined ? { op: 'clear', at } : { op: 'set', at, value };
    if (isEmpty(value ?? old)) return [whole];
    // A first or a last record is an edit too. After a redo, the delta meets a list that has more in it.
    const [from = {}, to = {}] = [old, value];
    if (CONTAINERS.has(key) && isObject(from) && isObject(to)) return diffObjects(at, from, to);
    return [diffList(at, old ?? [], value ?? []) ?? whole];
  });
}

/** What turns `before` into `after`, or undefined if they are equal. Parts that they share are not visited. */
export function diffStates(before: State | undefined, after: State): StateDelta | undefined {
  const delta = diffObjects([], before ?? {}, after);
  return delta.length > 0 ? delta : undefined;
}

function editList(list: unknown, { put = [], drop = [] }: ListEdit): unknown[] {
  const inPlace = new Map<string | undefined, unknown>();
  for (const record of Array.isArray(list) ? list : []) inPlace.set(keyOf(record), record);
  for (const key of drop) inPlace.delete(key);
  const followers = new Map<string | null | undefined, JsonObject>();
  for (const { record, after } of put) {
    if (after === undefined) inPlace.set(keyOf(record), record);
    else {
      inPlace.delete(keyOf(record));
      followers.set(after, record);
    }
  }
  const edited: unknown[] = [];
  const addFollowers = (first: string | null | undefined): void => {
    let key = first;
    for (let record = followers.get(key); record; record = followers.get(key)) {
      followers.delete(key);
      edited.push(record);
      key = keyOf(record);
    }
  };
  addFollowers(null);
  for (const [key, record] of inPlace) {
    edited.push(record);
    addFollowers(key);
  }
  // What follows a record that was lost goes last.
  for (const key of followers.keys()) addFollowers(key);
  return edited;
}

function applyChange(target: unknown, change: Change, depth: number): unknown {
  const key = change.at[depth];
  if (key === undefined) {
    if (change.op === 'edit') return editList(target, change);
    return change.op === 'set' ? change.value : undefined;
  }
  const value = applyChange(own(target, key), change, depth + 1);
  const changed = { ...(isObject(target) && target), [key]: value };
  if (change.op !== 'set' && isEmpty(value)) delete changed[key];
  return changed;
}

/** Replays a delta. It applies no rule and never throws: the rules ran when the delta was made. */
export function applyDelta(state: State | undefined, delta: StateDelta): State {
  // A delta is the difference of two states, so it leads to a state.
  return delta.reduce<unknown>((next, change) => applyChange(next, change, 0), state ?? { revision: 0 }) as State;
}

/** The top-level keys that a delta changes, apart from the two that every update does. */
export function changedFields(delta: StateDelta | undefined): string[] {
  const fields = new Set(delta?.flatMap((change) => change.at.slice(0, 1)));
  return [...fields].filter((field) => field !== 'revision' && field !== 'last_updated_turn_id');
}
