import type { EpiphanyThreadState } from '@epiphany/protocol';
import {
  type Payload,
  ROLLOUT_FORMAT_VERSION,
  type RolloutEntry,
  type RolloutRecord,
  type ThreadSettings,
} from '@epiphany/protocol/internal';
import { v7 as newId } from 'uuid';
import { replay } from '../rollout/replay.js';
import { requireIndexOfTurn, surviving } from '../rollout/surviving.js';
import { stamp } from '../rollout/thread-log.js';
import { revisionEntry } from '../state/entries.js';

// The records that a new thread's rollout starts with.

export interface ForkPoint {
  /** Forks from just after this turn. */
  lastTurnId?: string | null;
  /** Forks from just before this turn. */
  beforeTurnId?: string | null;
}

function opening(meta: Omit<Payload<'session_meta'>, 'id' | 'format_version'>): RolloutEntry {
  return { type: 'session_meta', payload: { format_version: ROLLOUT_FORMAT_VERSION, id: newId(), ...meta } };
}

export function startRecords(
  cwd: string,
  source: string,
  settings: ThreadSettings,
  fromMap: EpiphanyThreadState | undefined,
): RolloutRecord[] {
  const entries: RolloutEntry[] = [opening({ cwd, source }), { type: 'settings', payload: settings }];
  if (fromMap) {
    const plain = { state: undefined, lastRevision: 0, openTurn: undefined };
    entries.push(revisionEntry(plain, fromMap, { origin: 'harness' }), { type: 'map_synced', payload: {} });
  }
  return stamp(entries);
}

function forkIndex(records: readonly RolloutRecord[], { lastTurnId, beforeTurnId }: ForkPoint): number {
  const turnId = beforeTurnId ?? lastTurnId;
  if (!turnId) return records.length;
  const start = requireIndexOfTurn(records, turnId);
  if (beforeTurnId) return start;
  const end = records.findIndex(({ type }, index) => index > start && type === 'turn_completed');
  return end < 0 ? records.length : end + 1;
}

/** A copy of the parent's surviving past, so that the fork depends on no other file and can roll back into it. */
export function forkRecords(
  parentRecords: readonly RolloutRecord[],
  point: ForkPoint,
  choose: (parent: ThreadSettings) => ThreadSettings,
): RolloutRecord[] {
  const parent = replay(parentRecords);
  const { records } = surviving(parentRecords);
  const inherited = records
    .slice(1, forkIndex(records, point))
    .filter(({ type }) => type !== 'settings' && type !== 'thread_name');
  const settings = choose(parent.settings);
  const { id, cwd, source } = parent.meta;
  const meta = opening({
    cwd: settings.cwd ?? cwd,
    source: source === 'workspace' ? 'cli' : source,
    forked_from_id: id,
    last_revision: parent.lastRevision,
  });
  return [...stamp([meta, { type: 'settings', payload: settings }]), ...inherited];
}
