import {
  anchoredRecords,
  EpiphanyError,
  type EpiphanyThreadState as State,
  type Evidence,
  isObject,
  type Observation,
  type Origin,
  threadStateSchema,
} from '@epiphany/protocol';
import { boundRecords } from '../bounds.js';
import { amend, valueAt } from '../json.js';
import { markEditedSteps } from '../plan.js';
import { byId, filterRecords, kindsById, recordLists } from '../records.js';
import { dropDangling } from '../references.js';
import { type Merge, mergeObject } from './merge.js';
import { checkModelLimits } from './model-limits.js';
import { Problems, quote } from './problems.js';
import { jsonBytes, MAX_STATE_BYTES } from './size.js';
import { settleClaims } from './user-claims.js';

export interface PatchOptions {
  /** Who wrote the patch. The model may do less than the user. */
  origin: Origin;
  /** The state as it reads now, with its derived fields. Without it, no evidence counts as current. */
  shown?: State;
  /** The user sets a status although its check failed or is out of date. */
  overrule?: boolean;
}

export interface PatchResult {
  /** The same object as before if nothing changed. Its revision is the caller's to set. */
  state: State;
  /** The records that accept their code as it now is. */
  reanchor: string[];
  /** New observations and evidence for which the state had no room, for the caller's log. */
  overflow?: (Observation | Evidence)[];
}

/** The ids in `remove` or `reanchor`, each with its path in the patch. */
function namedIds(key: string, value: unknown, merge: Merge): Map<string, string> {
  const ids = new Map<string, string>();
  if (value != null && !Array.isArray(value)) merge.problems.add(key, 'must be a list of ids');
  for (const [index, id] of (Array.isArray(value) ? value : []).entries()) {
    merge.hasContent = true;
    if (typeof id !== 'string') merge.problems.add(`${key}[${index}]`, 'must be an id');
    else if (merge.takenIds.has(id)) ids.set(id, `${key}[${index}]`);
    else merge.problems.add(`${key}[${index}]`, `no record has the id ${quote(id)}`);
  }
  return ids;
}

function clearedAList(before: State, after: State): boolean {
  return recordLists(before).some(({ keys, records }) => records.length > 0 && valueAt(after, keys) === undefined);
}

/** A status was earned by what the record said. When that changes and the patch gives no new status, it is lost. */
function resetRewordedClaims(before: State, after: State, origin: Origin): State {
  const invariants = byId(before.invariants);
  const observations = byId(before.observations);
  return amend(after, {
    invariants: after.invariants?.map((now) => {
      const was = invariants.get(now.id);
      const reworded = was && (was.description !== now.description || was.check !== now.check);
      return reworded && was.status === now.status ? amend(now, { status: 'assumed' }) : now;
    }),
    observations: after.observations?.map((now) => {
      const was = observations.get(now.id);
      const reworded = was?.status === 'promoted' && now.status === 'promoted' && was.summary !== now.summary;
      return reworded && origin === 'model' ? amend(now, { status: 'pending' }) : now;
    }),
  });
}

/** Checks that each id which the patch points at leads to the right kind of record. */
function checkPointers(state: State, { pointers, problems }: Merge): void {
  const kinds = kindsById(state);
  for (const { path, id, targets } of pointers) {
    const kind = kinds.get(id);
    if (kind && targets.includes(kind)) continue;
    problems.add(path, `no ${targets.join(' or ')} has the id ${quote(id)}; add it, or name one that exists`);
  }
}

/**
 * Applies a patch, whole or not at all.
 * @throws EpiphanyError `invalidPatch`, with the path of each bad field and how to mend it.
 */
export function applyPatch(
  state: State | undefined,
  patch: unknown,
  { origin, shown, overrule = false }: PatchOptions,
): PatchResult {
  if (!isObject(patch)) {
    throw new EpiphanyError('invalidPatch', 'A patch must be a JSON object, such as {"objective": "Fix the parser"}.');
  }
  const before = state ?? { revision: 0 };
  const stored = kindsById(before);
  const written = new Map<string, string>();
  const problems = new Problems();
  const merge: Merge = {
    origin,
    problems,
    hasAnchors: () =>
      anchoredRecords({ revision: 0, graphs: before.graphs, invariants: before.invariants }).some((record) =>
        record.code_refs?.some((ref) => ref.fingerprint),
      ),
    takenIds: { has: (id) => written.has(id) || stored.has(id) },
    written,
    pointers: [],
    hasContent: false,
  };

  const { remove, reanchor, ...given } = patch;
  // The merge keeps only what the state's schema accepts.
  const merged = mergeObject(threadStateSchema, { path: '', key: '', given, stored: before, shown }, merge) as State;
  const removed = namedIds('remove', remove, merge);
  const reanchored = namedIds('reanchor', reanchor, merge);
  for (const [id, path] of removed) {
    if (written.has(id)) problems.add(path, `${quote(id)} is both written and removed; do one or the other`);
  }

  const kept = removed.size > 0 ? filterRecords(merged, ({ id }) => !removed.has(id)) : merged;
  const recordsWent = removed.size > 0 || clearedAList(before, merged);
  const claimed = resetRewordedClaims(before, recordsWent ? dropDangling(kept) : kept, origin);
  checkPointers(kept, merge);
  const pathOf = (id: string, list: string, field?: string): string => {
    const path = written.get(id);
    return removed.get(id) ?? (path && field ? `${path}.${field}` : (path ?? list));
  };
  const attempt = { before, after: claimed, shown, pathOf };
  if (origin === 'model') checkModelLimits(attempt, problems);
  const after = settleClaims(attempt, { byUser: origin === 'user', overrule }, problems);

  const bounded = boundRecords(origin === 'user' ? markEditedSteps(before, after) : after);
  if (jsonBytes(bounded) > Math.max(MAX_STATE_BYTES, jsonBytes(before))) {
    const [largest = 'patch'] = Object.keys(given).sort((a, b) => jsonBytes(bounded[b]) - jsonBytes(bounded[a]));
    problems.add(largest, 'the state would be over its limit of 8 MB; send less, or remove records first');
  }
  problems.throwIfAny();
  if (!merge.hasContent) {
    throw new EpiphanyError('invalidPatch', 'The patch has no content. Give at least one field, such as "objective".');
  }

  const remaining = kindsById(bounded);
  const overflow = [...(after.observations ?? []), ...(after.recent_evidence ?? [])].filter(
    ({ id }) => written.has(id) && !remaining.has(id),
  );
  return {
    state: bounded,
    reanchor: [...reanchored.keys()].filter((id) => remaining.has(id)),
    ...(overflow.length > 0 && { overflow }),
  };
}
