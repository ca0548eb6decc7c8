import type { Graphs, Invariant, EpiphanyThreadState as State } from '@epiphany/protocol';
import { carryChange } from './carry.js';
import { amend, amendAt } from './json.js';
import { byId, filterRecords, freeId, kindsById, recordLists } from './records.js';
import { dropDangling, endsOf } from './references.js';

/** A thread's first state, from a workspace's map. A file proves nothing, so its invariants start as assumed. */
export function stateFromMap(map: {
  graphs?: Graphs;
  invariants?: (Pick<Invariant, 'id' | 'description'> & Partial<Invariant>)[];
}): State {
  const invariants = map.invariants?.map((invariant): Invariant => ({ ...invariant, status: 'assumed' }));
  const state = amend<State>({ revision: 0 }, { graphs: map.graphs, invariants });
  return recordLists(state).reduce(
    (next, { keys, records }) =>
      amendAt(
        next,
        keys,
        records.map(({ author, ...record }) => ({ ...record, origin: author === 'model' ? author : 'user' })),
      ),
    state,
  );
}

/** Without what a rewind takes back whoever changed it, and without the rules, which `keepRules` sees to. */
function written(state: State): State {
  const invariants = state.invariants?.filter(({ origin }) => origin !== 'user');
  const unproved = invariants?.map((invariant) => amend(invariant, { status: 'assumed' }));
  return amend(state, {
    revision: 0,
    ledger: undefined,
    intent: undefined,
    last_updated_turn_id: undefined,
    mode: undefined,
    invariants: unproved,
  });
}

/** Makes again, in a rewound state, an edit of the user's that led from `before` to `after`. */
export function keepEdit(rewound: State | undefined, before: State | undefined, after: State): State {
  const carried = carryChange(rewound ?? { revision: 0 }, written(before ?? { revision: 0 }), written(after));
  // The user's edge keeps the nodes that it joins, whoever made them.
  const there = kindsById(carried);
  const ends = new Set(recordLists(carried).flatMap(({ records }) => records.flatMap(endsOf)));
  const lacking = filterRecords(after, ({ id }) => !ends.has(id) || there.has(id));
  return dropDangling(carryChange(carried, lacking, after));
}

/**
 * The state `after` a rewind, with the user's invariants and mode as they were `before` it. A status is not kept:
 * the evidence for it may be among what was undone.
 */
export function keepRules(before: State, after: State | undefined): State | undefined {
  // A proposed rule rests on a message, and goes with it.
  const stands = ({ id, proposed }: Invariant): boolean =>
    !proposed || (after?.invariants ?? []).some((earlier) => earlier.id === id);
  const rules = before.invariants?.filter((rule) => rule.origin === 'user' && stands(rule)) ?? [];
  if (!after && rules.length === 0 && !before.mode) return undefined;
  const rewound = after ?? { revision: 0 };
  const others = kindsById(filterRecords(rewound, ({ origin }, kind) => kind !== 'invariant' || origin !== 'user'));
  const earlier = byId(rewound.invariants);

  const restored = new Map<string, Invariant>();
  for (const rule of rules) {
    const id = freeId(rule.id, { has: (taken) => others.has(taken) || restored.has(taken) });
    const was = earlier.get(id);
    const same = was?.description === rule.description && was.check === rule.check;
    restored.set(
      id,
      amend(rule, { id, status: same ? was.status : 'assumed', vouched: same ? was.vouched : undefined }),
    );
  }
  const inPlace = [...earlier.values()].flatMap((was) => (was.origin === 'user' ? (restored.get(was.id) ?? []) : was));
  const added = [...restored.values()].filter(({ id }) => !earlier.has(id));
  return dropDangling(amend(rewound, { invariants: [...inPlace, ...added], mode: before.mode }));
}
