import type { EpiphanyThreadState as State, TimelineEntry } from '@epiphany/protocol';

const STATUSES = { open: 'inProgress', answered: 'completed', interrupted: 'interrupted', failed: 'failed' } as const;

/** Versions of a state share the records that did not change. */
function changed<T>(before: readonly T[] = [], after: readonly T[] = []): T[] {
  if (before === after) return [];
  const known = new Set(before);
  return after.filter((record) => !known.has(record));
}

/** The turns of other agents, as steps of a timeline. They are read off the ledger, and cannot be rewound. */
export class HostTimeline {
  readonly #turns = new Map<string, TimelineEntry>();

  /** `begin` adds a step for a turn that this change of the state is the first to show. */
  follow(before: State | undefined, after: State | undefined, begin: () => TimelineEntry): void {
    for (const request of changed(before?.ledger?.requests, after?.ledger?.requests)) {
      if (request.conversation_id === undefined) continue;
      const entry = this.#turns.get(request.turn_id) ?? begin();
      this.#turns.set(request.turn_id, entry);
      entry.status = STATUSES[request.status];
      if (request.status === 'open') entry.requests.push(request.text);
    }
    for (const { turn_id, path, change } of changed(before?.ledger?.files, after?.ledger?.files)) {
      const files = this.#turns.get(turn_id)?.files;
      if (files && !files.some((file) => file.path === path)) files.push({ path, change });
    }
  }
}
