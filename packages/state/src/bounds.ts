import type { Evidence, Observation, EpiphanyThreadState as State } from '@epiphany/protocol';
import { amend } from './json.js';
import { dropDangling } from './references.js';

const RECORDS_PER_ORIGIN = 200;

/** At most `limit` items of a newest-first list, in their order. The lowest in worth go first, and then the oldest. */
export function keepBest<T>(items: T[], limit: number, worth: (item: T) => number): T[] {
  if (items.length <= limit) return items;
  const ranked = items.map((item) => ({ item, worth: worth(item) })).sort((a, b) => b.worth - a.worth);
  const kept = new Set(ranked.slice(0, limit).map(({ item }) => item));
  return items.filter((item) => kept.has(item));
}

/** What the result of a command is worth keeping: most if it checks a rule of the user's, then any other invariant. */
export function worthOfCommands(state: State): (command: string | undefined) => number {
  const worth = new Map<string | undefined, number>();
  for (const { check, origin } of state.invariants ?? []) {
    if (check) worth.set(check.trim(), Math.max(worth.get(check.trim()) ?? 0, origin === 'user' ? 3 : 2));
  }
  return (command) => worth.get(command) ?? 0;
}

/** Each origin has room of its own, so nothing that the model adds can push out the user's or the harness's records. */
function boundPerOrigin<T extends Observation | Evidence>(records: T[], worth: (record: T) => number): T[] {
  const kept = new Set<T>();
  for (const origin of new Set(records.map((record) => record.origin))) {
    const theirs = records.filter((record) => record.origin === origin);
    // The newest always stays: whoever just added it may be about to cite it.
    const best = keepBest(theirs, RECORDS_PER_ORIGIN, (record) => (record === theirs[0] ? 9 : worth(record)));
    for (const record of best) kept.add(record);
  }
  return records.filter((record) => kept.has(record));
}

/** Bounds observations and evidence. Open questions, cited evidence and each invariant's latest check go last. */
export function boundRecords(state: State): State {
  const { observations: allObservations = [], recent_evidence: allEvidence = [], graph_frontier: frontier } = state;
  if (Math.max(allObservations.length, allEvidence.length) <= RECORDS_PER_ORIGIN) return state;

  const open = new Set([...(frontier?.open_question_ids ?? []), ...(frontier?.open_gap_ids ?? [])]);
  const observations = boundPerOrigin(allObservations, ({ id }) => Number(open.has(id)));

  const cited = new Set(observations.flatMap((observation) => observation.evidence_ids ?? []));
  const latest = new Map(allEvidence.toReversed().map(({ command, id }) => [command, id]));
  const worthOf = worthOfCommands(state);
  const evidence = boundPerOrigin(allEvidence, ({ id, command }) =>
    Math.max(Number(cited.has(id)), latest.get(command) === id ? worthOf(command) : 0),
  );

  const bounded = amend(state, { observations, recent_evidence: evidence });
  return bounded === state ? state : dropDangling(bounded);
}
