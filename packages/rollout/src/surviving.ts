import { EpiphanyError, type RolloutRecord } from '@epiphany/protocol';

type RolledBack = Extract<RolloutRecord, { type: 'rolled_back' }>;

/** A rollback that has not been undone. */
export interface Rollback {
  record: RolledBack;
  /** Where the dropped records stood. */
  at: number;
  dropped: RolloutRecord[];
}

/** These describe the thread, or an earlier turn's command, so no rollback drops them. */
const outlivesRollback = (record: RolloutRecord): boolean =>
  record.type === 'settings' || record.type === 'thread_name' || record.type === 'command_ended';

export const indexOfTurn = (records: readonly RolloutRecord[], turnId: string): number =>
  records.findLastIndex((record) => record.type === 'turn_started' && record.payload.turn_id === turnId);

/** The same, for a turn that a client has named. */
export function requireIndexOfTurn(records: readonly RolloutRecord[], turnId: string): number {
  const index = indexOfTurn(records, turnId);
  if (index < 0) throw new EpiphanyError('turnNotFound', `This thread has no turn ${turnId}.`);
  return index;
}

/** A rollback, or the undoing of one. */
export const isRewind = (record: RolloutRecord): record is Rewind =>
  record.type === 'rolled_back' || record.type === 'rollback_undone';

export type Rewind = Extract<RolloutRecord, { type: 'rolled_back' | 'rollback_undone' }>;

/** The rewind or redo that was cut short before its files were all in place, if the thread has not gone on since. */
export function unfinishedRestore(all: readonly RolloutRecord[]): Rewind | undefined {
  const last = all.findLast(
    (record) => isRewind(record) || record.type === 'files_restored' || record.type === 'turn_started',
  );
  return last && isRewind(last) && last.payload.pending ? last : undefined;
}

const isKeptRules = (record: RolloutRecord): boolean =>
  record.type === 'epiphany_patch' && record.payload.kept_rules === true;

/**
 * Carries out a rollout's rollbacks. Each drops everything from the start of its first turn on, whatever it was,
 * and leaves only its revision behind. The result is a history with no branches.
 */
export function surviving(all: readonly RolloutRecord[]): {
  records: RolloutRecord[];
  /** The latest rollback, if no turn has run since. */
  undoable: RolledBack | undefined;
  /** Those that stand, oldest first. Redos take back the `recent` ones, from the last. */
  rollbacks: { settled: Rollback[]; recent: Rollback[] };
} {
  let records: RolloutRecord[] = [];
  const rollbacks: Rollback[] = [];
  const settled: Rollback[] = [];
  for (const record of all) {
    if (record.type === 'rolled_back') {
      const at = indexOfTurn(records, record.payload.before_turn_id);
      if (at >= 0) {
        const dropped = records.splice(at);
        records.push(...dropped.filter(outlivesRollback));
        rollbacks.push({ record, at, dropped });
      }
    } else if (record.type === 'rollback_undone') {
      const undone = rollbacks.pop();
      if (undone) {
        const since = records.splice(undone.at).filter((later) => !isKeptRules(later));
        records = records.concat(undone.dropped, since);
      }
    } else {
      if (record.type === 'turn_started' && rollbacks.length > 0) settled.push(...rollbacks.splice(0));
      if (record.type !== 'files_restored') records.push(record);
      continue;
    }
    records.push({ timestamp: record.timestamp, type: 'revision', payload: { revision: record.payload.revision } });
  }
  return { records, undoable: rollbacks.at(-1)?.record, rollbacks: { settled, recent: rollbacks } };
}
