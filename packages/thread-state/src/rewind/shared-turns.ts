import type { RolloutRecord } from '@epiphany/protocol';
import { headerOf, surviving, type ThreadHeader } from '@epiphany/rollout';

// A fork shares its folder with its parent, and so the files that their common turns wrote.

const userTurnIds = (records: readonly RolloutRecord[]): string[] =>
  records.flatMap(({ type, payload }) => (type === 'turn_started' && payload.kind === 'user' ? payload.turn_id : []));

/** The threads that are tied to this one by forks, however many lie between. */
export function relativesOf<T extends Pick<ThreadHeader, 'meta'>>(
  { meta }: Pick<ThreadHeader, 'meta'>,
  threads: readonly T[],
): T[] {
  const family = new Set([meta.id, meta.forked_from_id ?? meta.id]);
  for (let size = 0; size < family.size; ) {
    size = family.size;
    for (const { id, forked_from_id: parent } of threads.map((thread) => thread.meta))
      if (parent && (family.has(id) || family.has(parent))) family.add(id).add(parent);
  }
  return threads.filter((thread) => family.has(thread.meta.id) && thread.meta.id !== meta.id);
}

/** By turn, why its files must stay: a relative has the turn too, and has gone on from it by itself. */
export function sharedTurns(all: readonly RolloutRecord[], relatives: readonly RolloutRecord[][]): Map<string, string> {
  const [ours, { meta }] = [new Set(userTurnIds(all)), headerOf(all[0])];
  const shared = new Map<string, string>();
  for (const records of relatives) {
    const theirs = userTurnIds(surviving(records).records);
    if (theirs.every((id) => ours.has(id))) continue;
    const other = headerOf(records[0]).meta;
    const kin =
      other.id === meta.forked_from_id
        ? 'the parent thread'
        : other.forked_from_id === meta.id
          ? 'the fork'
          : 'the related thread';
    for (const id of theirs) shared.set(id, `${kin} ${other.id} has gone on from this turn, and relies on it`);
  }
  return shared;
}
