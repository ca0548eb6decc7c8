import type { Evidence, LedgerFile, TimelineEntry } from '@epiphany/protocol';
import { clip, type RolloutRecord, textOf } from '@epiphany/protocol/internal';
import { changedFields } from '@epiphany/state/internal';
import type { FileDelta } from '@epiphany/workspace';
import { HostTimeline } from '../sidecar/host-timeline.js';
import { apply, replay } from './replay.js';
import { unixSeconds } from './transcript.js';

const REQUEST_LENGTH = 2000;

interface Step {
  entry: TimelineEntry;
  deltas: FileDelta[];
}

export const changeOf = ({ before, after }: Pick<FileDelta, 'before' | 'after'>): LedgerFile['change'] =>
  before === null ? 'added' : after === null ? 'deleted' : 'modified';

export const fileDeltasOf = (records: readonly RolloutRecord[]): FileDelta[] =>
  records.flatMap((record) => (record.type === 'file_changes' ? record.payload.changes : []));

/** One delta for each path, from how it was first to how it was last. */
export function netDeltas(deltas: readonly FileDelta[]): FileDelta[] {
  const byPath = new Map<string, FileDelta>();
  for (const delta of deltas) {
    const earlier = byPath.get(delta.path);
    byPath.set(delta.path, earlier ? { ...delta, before: earlier.before } : delta);
  }
  return [...byPath.values()].filter(({ before, after }) => before?.oid !== after?.oid || before?.mode !== after?.mode);
}

/** The evidence that `after` has and `before` lacks, oldest first. */
export function newEvidence(before: Evidence[] | undefined, after: Evidence[] | undefined): Evidence[] {
  if (!after || after === before) return [];
  const known = new Set(before?.map(({ id }) => id));
  return after.filter(({ id }) => !known.has(id)).reverse();
}

/** The steps of a history that has no branches, oldest first. */
export function timelineOf(records: readonly RolloutRecord[], running: boolean): TimelineEntry[] {
  const view = replay(records.slice(0, 1));
  const steps: Step[] = [];
  let open: Step | undefined;
  const hosts = new HostTimeline();
  const begin = (record: RolloutRecord, head: Pick<TimelineEntry, 'turnId' | 'kind' | 'status'>): Step => {
    const entry = { ...head, at: unixSeconds(record.timestamp), requests: [], files: [], revisions: [], checks: [] };
    open = { entry, deltas: [] };
    steps.push(open);
    return open;
  };

  for (const record of records) {
    const before = view.state;
    apply(view, record);
    if (record.type === 'turn_started') {
      begin(record, { turnId: record.payload.turn_id, kind: record.payload.kind, status: 'interrupted' });
    }
    if ((record.type === 'turn_started' || record.type === 'steer') && record.payload.input) {
      open?.entry.requests.push(clip(textOf(record.payload.input), REQUEST_LENGTH));
    } else if (record.type === 'file_changes' && open) {
      open.deltas = open.deltas.concat(record.payload.changes);
    } else if (record.type === 'turn_completed' && open) {
      open.entry.status = record.payload.status;
      open = undefined;
    } else if (record.type === 'epiphany_patch' && record.payload.revision !== before?.revision) {
      const { revision, origin: source, delta } = record.payload;
      const { entry } = open ?? begin(record, { turnId: null, kind: 'update', status: 'completed' });
      entry.revisions.push({
        revision,
        source,
        changedFields: delta ? changedFields(delta) : [],
        at: unixSeconds(record.timestamp),
      });
      const evidence = newEvidence(before?.recent_evidence, view.state?.recent_evidence);
      entry.checks.push(...evidence.filter(({ command }) => command !== undefined));
    } else if (record.type === 'epiphany_patch' && !view.openTurn) {
      hosts.follow(before, view.state, () => begin(record, { turnId: null, kind: 'user', status: 'inProgress' }).entry);
    }
  }
  if (running && open?.entry.turnId) open.entry.status = 'inProgress';
  return steps.map(({ entry, deltas }) => ({
    ...entry,
    files: [...entry.files, ...netDeltas(deltas).map((delta) => ({ path: delta.path, change: changeOf(delta) }))],
  }));
}
