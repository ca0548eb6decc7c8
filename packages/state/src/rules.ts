import type { Graphs, Invariant, EpiphanyThreadState as State } from '@epiphany/protocol';
import { amend, amendAt } from './json.js';
import { filterRecords, freeId, kindsById, recordLists } from './records.js';
import { dropDangling } from './references.js';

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
        records.map((record) => ({ ...record, origin: 'user' })),
      ),
    state,
  );
}

/**
 * The state `after` a rewind, with the user's invariants and mode as they were `before` it. A status is not kept:
 * the evidence for it may be among what was undone.
 */
export function keepRules(before: State, after: State | undefined): State | undefined {
  const rules = before.invariants?.filter(({ origin }) => origin === 'user') ?? [];
  if (!after && rules.length === 0 && !before.mode) return undefined;
  const rewound = after ?? { revision: 0 };
  const others = kindsById(filterRecords(rewound, ({ origin }, kind) => kind !== 'invariant' || origin !== 'user'));
  const earlier = new Map(rewound.invariants?.map((invariant) => [invariant.id, invariant]));

  const restored = new Map<string, Invariant>();
  for (const rule of rules) {
    const id = freeId(rule.id, { has: (taken) => others.has(taken) || restored.has(taken) });
    const was = earlier.get(id);
    const same = was?.description === rule.description && was.check === rule.check;
    restored.set(id, amend(rule, { id, status: same ? was.status : 'assumed' }));
  }
  const inPlace = [...earlier.values()].flatMap((was) => (was.origin === 'user' ? (restored.get(was.id) ?? []) : was));
  const added = [...restored.values()].filter(({ id }) => !earlier.has(id));
  return dropDangling(amend(rewound, { invariants: [...inPlace, ...added], mode: before.mode }));
}
