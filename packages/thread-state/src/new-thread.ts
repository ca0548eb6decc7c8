import {
  type EpiphanyThreadState,
  type Payload,
  ROLLOUT_FORMAT_VERSION,
  type RolloutEntry,
  type RolloutRecord,
  type ThreadSettings,
} from '@epiphany/protocol';
import { replay, requireIndexOfTurn, revisionEntry, stamp, surviving, type ThreadView } from '@epiphany/rollout';
import { v7 as newId } from 'uuid';
import { keptEntries, statesAtCut } from './rewind/kept-state.js';

// The records that a new thread's rollout starts with.

export interface ForkPoint {
  /** Forks from just after this turn. */
  lastTurnId?: string | null;
  /** Forks from just before this turn. */
  beforeTurnId?: string | null;
}

/** A fork does not inherit these. */
const OWN_RECORDS = ['settings', 'thread_name', 'agent_task'];

function opening(meta: Omit<Payload<'session_meta'>, 'id' | 'format_version'>): RolloutEntry {
  return { type: 'session_meta', payload: { format_version: ROLLOUT_FORMAT_VERSION, id: newId(), ...meta } };
}

export function startRecords(
  meta: Pick<Payload<'session_meta'>, 'cwd' | 'source' | 'project' | 'plain' | 'agent'> & { id?: string },
  settings: ThreadSettings,
  fromMap: EpiphanyThreadState | undefined,
): RolloutRecord[] {
  const entries: RolloutEntry[] = [opening(meta), { type: 'settings', payload: settings }];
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
  choose: (parent: ThreadView) => ThreadSettings,
): RolloutRecord[] {
  const parent = replay(parentRecords);
  const { records } = surviving(parentRecords);
  const end = forkIndex(records, point);
  const inherited = [
    ...records.slice(1, end).filter(({ type }) => !OWN_RECORDS.includes(type)),
    ...records.slice(end).filter(({ type }) => type === 'command_ended'),
  ];
  // From the latest turn, a fork is the thread as it stands, with what the user has written since.
  const isLatest = !records.slice(end).some(({ type, payload }) => type === 'turn_started' && payload.kind === 'user');
  const kept = isLatest && end < records.length ? keptEntries(statesAtCut(records, end), parent.lastRevision) : [];
  const settings = choose(parent);
  const { id, cwd, source, project, plain } = parent.meta;
  const meta = opening({
    cwd: settings.cwd ?? cwd,
    source: source === 'workspace' ? 'cli' : source,
    project,
    plain,
    forked_from_id: id,
    last_revision: parent.lastRevision,
  });
  return [...stamp([meta, { type: 'settings', payload: settings }]), ...inherited, ...stamp(kept)];
}
