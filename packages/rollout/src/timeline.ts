import { isAbsolute, join, relative } from 'node:path';
import { clip, type Evidence, type RolloutRecord, textOf, type TimelineEntry } from '@epiphany/protocol';
import { changedFields } from '@epiphany/state';
import { changeOf, type FileDelta, netDeltas } from '@epiphany/workspace';
import { HostTimeline } from './host-timeline.js';
import { apply, replay } from './replay.js';
import type { Rollback, surviving } from './surviving.js';
import { unixSeconds } from './transcript.js';

const REQUEST_LENGTH = 2000;

interface Step {
  entry: TimelineEntry;
  deltas: FileDelta[];
}

/** The evidence that `after` has and `before` lacks, oldest first. */
export function newEvidence(before: Evidence[] | undefined, after: Evidence[] | undefined): Evidence[] {
  if (!after || after === before) return [];
  const known = new Set(before?.map(({ id }) => id));
  return after.filter(({ id }) => !known.has(id)).reverse();
}

const requestsIn = ({ dropped }: Rollback): string[] =>
  dropped.flatMap(({ type, payload }) =>
    type === 'turn_started' && payload.input ? [clip(textOf(payload.input), REQUEST_LENGTH)] : [],
  );

/** The steps of a history that has no branches, oldest first. The `rollbacks` that made it so become steps among them. */
export function timelineOf(
  records: readonly RolloutRecord[],
  running: boolean,
  { settled, recent }: ReturnType<typeof surviving>['rollbacks'] = { settled: [], recent: [] },
): TimelineEntry[] {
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

  const note = (step: Step | undefined, changes: readonly FileDelta[], root: string | undefined): void => {
    const cwd = view.settings.cwd ?? view.meta.cwd;
    const nameOf = (path: string): string =>
      !root || root === cwd || isAbsolute(path) ? path : relative(cwd, join(root, path));
    for (const delta of changes) if (!delta.ignored) step?.deltas.push({ ...delta, path: nameOf(delta.path) });
  };
  const rollbacks = [...settled, ...recent];
  const noteRewinds = (isDue: (timestamp: string) => boolean): void => {
    for (let next = rollbacks[0]; next && isDue(next.record.timestamp); next = rollbacks[0]) {
      const { before_turn_id: beforeTurnId, restored = [], root, left } = next.record.payload;
      const step = begin(next.record, { turnId: null, kind: 'rewind', status: 'completed' });
      step.entry.requests = requestsIn(next);
      step.entry.rewind = {
        beforeTurnId,
        redos: recent.includes(next) ? rollbacks.length : null,
        ...(left && { left }),
      };
      note(
        step,
        restored.map((delta) => ({ ...delta, uncertain: undefined })),
        root,
      );
      open = undefined;
      rollbacks.shift();
    }
  };

  for (const record of records) {
    if (!view.openTurn) noteRewinds((timestamp) => timestamp <= record.timestamp);
    const before = view.state;
    apply(view, record);
    if (record.type === 'turn_started') {
      begin(record, { turnId: record.payload.turn_id, kind: record.payload.kind, status: 'interrupted' });
    }
    if ((record.type === 'turn_started' || record.type === 'steer') && record.payload.input) {
      open?.entry.requests.push(clip(textOf(record.payload.input), REQUEST_LENGTH));
    } else if (record.type === 'file_changes') {
      // Between turns, they are of a command that the last one left running.
      const step = steps.findLast(({ entry }) => entry.turnId);
      note(step, record.payload.changes, record.payload.root);
    } else if (record.type === 'turn_completed' && open) {
      open.entry.status = record.payload.status;
      if (record.payload.error) open.entry.error = record.payload.error.message;
      if (record.payload.finish) open.entry.finish = record.payload.finish;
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
  noteRewinds(() => true);
  const filesOf = (deltas: FileDelta[]) =>
    netDeltas(deltas).map((delta) => ({ path: delta.path, change: changeOf(delta) }));
  return steps.map(({ entry, deltas }) => {
    const uncertainFiles = filesOf(deltas.filter(({ uncertain }) => uncertain));
    const files = [...entry.files, ...filesOf(deltas.filter(({ uncertain }) => !uncertain))];
    return { ...entry, files, ...(uncertainFiles.length > 0 && { uncertainFiles }) };
  });
}
