import { headerOf, storeFile, withLock } from '@epiphany/rollout';
import { findProject } from '@epiphany/workspace';
import { hintOf, knownWorkspaceThread } from './known-workspace-thread.js';
import { startRecords } from './new-thread.js';
import type { Stores } from './stores.js';
import { Thread } from './thread.js';
import { startingState } from './workspace/map.js';

const SOURCE = 'workspace';
const LOCK_TIMEOUT_MS = 30_000;

/** The one active thread that other agents share in a worktree. It is made on first use. */
export async function workspaceThreadId(stores: Stores, cwd: string): Promise<string> {
  const workspace = stores.workspace(findProject(cwd).root);
  const { root, key } = workspace;
  const known = knownWorkspaceThread(stores.home, root);
  if (known) return known.id;

  const refusal = `Another Epiphany process is stuck making the workspace thread of ${root}.`;
  const lock = { name: `workspace-thread-${key}`, timeoutMs: LOCK_TIMEOUT_MS, refusal };
  return withLock(stores.home, lock, async () => {
    let id = stores.threads
      .list(false)
      .find((thread) => thread.meta.source === SOURCE && stores.folderOf(thread) === root)?.meta.id;
    if (!id) {
      const records = startRecords(
        { cwd: root, source: SOURCE, project: workspace.projectId },
        { cwd: root },
        await startingState(workspace),
      );
      id = headerOf(records[0]).meta.id;
      stores.visit(root);
      stores.store.create(id, records, { durable: false });
      const thread = new Thread(stores, await stores.openLog(id));
      await thread.state.activate().finally(() => thread.close());
    }
    storeFile(hintOf(stores.home, root), id, { durable: false });
    return id;
  });
}
