import { resolve } from 'node:path';
import { unifiedDiff } from '@epiphany/apply-patch';
import type { FileChange } from '@epiphany/protocol';
import type { FileDelta, FileVersion } from '@epiphany/workspace';
import type { Workspace } from './workspace.js';

const MAX_FILES = 500;
export const MAX_TEXT_BYTES = 1024 * 1024;

export const isDiffable = (bytes: Buffer): boolean => bytes.length <= MAX_TEXT_BYTES && !bytes.includes(0);

/** Deltas as clients show them. The diff is empty for a file that is binary, huge, ignored, secret or no longer in the store. */
export async function fileChangesOf(workspace: Workspace, deltas: readonly FileDelta[]): Promise<FileChange[]> {
  const [isQuotable, masks] = [workspace.quotable(), workspace.masks.refresh()];
  const textOf = async (version: FileVersion | null): Promise<string | undefined> => {
    const bytes = version && (await workspace.snapshots.read(version));
    return bytes && isDiffable(bytes) ? bytes.toString() : undefined;
  };
  const changes: FileChange[] = [];
  for (const [index, delta] of deltas.entries()) {
    const path = resolve(workspace.top, delta.path);
    const [before, after] =
      index < MAX_FILES && !delta.ignored && isQuotable(path)
        ? [await textOf(delta.before), await textOf(delta.after)]
        : [];
    if (!delta.before) changes.push({ path, kind: { type: 'add' }, diff: after ?? '' });
    else if (!delta.after) changes.push({ path, kind: { type: 'delete' }, diff: before ?? '' });
    else {
      const diff = before === undefined || after === undefined ? '' : unifiedDiff(path, before, after);
      changes.push({ path, kind: { type: 'update', move_path: null }, diff: /^@@.*/ms.exec(diff)?.[0] ?? '' });
    }
  }
  return changes.map((change) => ({ ...change, diff: masks.mask(change.diff) }));
}
