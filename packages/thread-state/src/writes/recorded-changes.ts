import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Payload, RolloutRecord } from '@epiphany/protocol';
import { declaredWrites } from '@epiphany/sandbox';
import { type FileDelta, isFolderDelta, relativeInside } from '@epiphany/workspace';
import type { Workspace } from '../workspace/workspace.js';
import { declares, labelOf, whileRunning } from './author.js';

// A rollout's file changes, as they apply to the workspace today: its folder may have moved since.

export type RecordedCall = Omit<Payload<'file_changes'>, 'changes'> & {
  changes: FileDelta[];
  turnId: string | undefined;
  /** When it began and ended, in Unix milliseconds. */
  span: [from: number, to: number];
};

/** Deltas that were recorded at a time, relative to `root` or else to `cwd`, with their paths from the top of the workspace's worktree. */
export function rebased(
  workspace: Workspace,
  deltas: readonly FileDelta[],
  { root, cwd, timestamp }: { root: string | undefined; cwd: string; timestamp: string },
): FileDelta[] {
  if (deltas.length === 0) return [];
  const followed = workspace.follow(root ?? cwd, timestamp);
  // A folder that is gone without a trace is where the user has since taken the thread.
  const base = existsSync(followed) ? followed : root ? workspace.top : workspace.root;
  const isHere = relativeInside(workspace.top, base) !== undefined;
  return deltas.map((delta) => {
    const file = resolve(base, delta.path);
    const inner = relativeInside(workspace.top, file);
    const { outside: _, ...rest } = delta;
    const path = (inner ?? file) + (isFolderDelta(delta) ? '/' : '');
    const moved = inner === undefined ? { ...rest, path, outside: true } : { ...rest, path };
    return isHere ? moved : { ...moved, unrestorable: `it was changed while the thread worked in ${base}` };
  });
}

/** Format 1 did not note who made a change. The item that follows the record tells if a command ran, and its text what it wrote. */
async function attributedLater(
  deltas: FileDelta[],
  cwd: string,
  later: readonly RolloutRecord[],
  from: number,
): Promise<FileDelta[]> {
  let at = from;
  while (later[at] && later[at]?.type !== 'item') at++;
  const record = later[at];
  const item = record?.type === 'item' ? record.payload : undefined;
  if (item?.type === 'fileChange') return deltas;
  const ran = item?.type === 'commandExecution' ? item : { command: 'a command', cwd };
  const declared = await declaredWrites(ran.command, ran.cwd);
  const uncertain = whileRunning(labelOf(ran.command));
  return deltas.map((delta) => (declares(declared, resolve(cwd, delta.path), delta) ? delta : { ...delta, uncertain }));
}

/** The thread's folder when each record was written. */
function folderAfter(cwd: string, record: RolloutRecord): string {
  return record.type === 'session_meta' || record.type === 'settings' ? (record.payload.cwd ?? cwd) : cwd;
}

/** The calls among a thread's records from the index `start` on, oldest first. */
export async function recordedCalls(
  workspace: Workspace,
  records: readonly RolloutRecord[],
  start = 0,
): Promise<RecordedCall[]> {
  const calls: RecordedCall[] = [];
  let [cwd, lookedAt] = [workspace.root, 0];
  let turnId: string | undefined;
  for (const [call, record] of records.entries()) {
    cwd = folderAfter(cwd, record);
    if (record.type === 'turn_started') turnId = record.payload.turn_id;
    if (record.type !== 'file_changes' || call < start) continue;
    const { payload, timestamp } = record;
    const isFormat1 = payload.root === undefined && payload.changes.length > 0;
    const deltas = isFormat1 ? await attributedLater(payload.changes, cwd, records, call) : payload.changes;
    const changes = rebased(workspace, deltas, { root: payload.root, cwd, timestamp }).map((delta) => ({
      ...delta,
      call,
      edit: payload.edit,
    }));
    const time = Date.parse(timestamp);
    calls.push({ ...payload, changes, turnId, span: [lookedAt || time, time] });
    lookedAt = time;
  }
  return calls;
}
