import type { RolloutRecord } from '@epiphany/protocol';
import { type Rewind, unfinishedRestore } from '@epiphany/rollout';
import { type FileDelta, reversed } from '@epiphany/workspace';
import type { Workspace } from '../workspace/workspace.js';
import { rebased } from '../writes/recorded-changes.js';

/** The steps that a rewind or a redo set out to take. */
export const stepsOf = (workspace: Workspace, { payload, timestamp }: Rewind): FileDelta[] =>
  rebased(workspace, payload.restored ?? [], { root: payload.root, cwd: workspace.root, timestamp });

export interface Unfinished {
  record: Rewind;
  /** The changes that it was taking back. */
  deltas: FileDelta[];
}

export function unfinishedIn(workspace: Workspace, all: readonly RolloutRecord[]): Unfinished | undefined {
  const record = unfinishedRestore(all);
  return record && { record, deltas: stepsOf(workspace, record).map(reversed) };
}
