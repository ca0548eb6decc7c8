import type { LedgerFile } from '@epiphany/protocol';
import type { TouchedFile } from '@epiphany/rollout';
import { changeOf, isFolderDelta, netDeltas } from '@epiphany/workspace';
import type { Workspace } from '../workspace/workspace.js';
import { rebased } from './recorded-changes.js';

/**
 * The ledger's files without those that are again as the thread found them, after those that its cap pushed out.
 * Only the ledger's own are looked at on disk, where the user may have changed them back.
 */
export async function stillChanged(
  workspace: Workspace,
  ledger: readonly LedgerFile[],
  touched: Iterable<TouchedFile>,
): Promise<LedgerFile[]> {
  const listed = new Map(ledger.map((file) => [file.path, file]));
  const pushedOut: LedgerFile[] = [];
  for (const { delta: recorded, root, timestamp, turnId } of touched) {
    const [delta] = rebased(workspace, [recorded], { root, cwd: root, timestamp });
    if (!delta || isFolderDelta(delta)) continue;
    const path = workspace.nameOf(delta.path);
    if (!listed.has(path)) {
      if (netDeltas([delta]).length > 0) pushedOut.push({ path, change: changeOf(delta), turn_id: turnId });
      continue;
    }
    // A file that cannot be read stays listed.
    const isBack = await workspace.snapshots.isNow({ path: delta.path, version: delta.before }).catch(() => false);
    if (isBack) listed.delete(path);
  }
  return [...pushedOut, ...listed.values()];
}
