import { existsSync, readFileSync } from 'node:fs';
import type { Harness } from '../harness.js';
import { writeWhole } from '../store/files.js';
import { type Home, workspaceKey } from '../store/home.js';
import { withLock } from '../store/locks.js';
import { ThreadStore } from '../store/thread-store.js';
import { worktreeOf } from './worktree.js';

const SOURCE = 'workspace';
const LOCK_TIMEOUT_MS = 30_000;

const hintOf = (home: Home, root: string): string => home.path('cache', 'workspace-threads', workspaceKey(root));

/** The worktree's thread if its hint still holds, found without listing any thread. `root` is a real path. */
export function knownWorkspaceThread(home: Home, root: string): { id: string; path: string } | undefined {
  const hint = hintOf(home, root);
  const id = existsSync(hint) ? readFileSync(hint, 'utf8') : '';
  const stored = new ThreadStore(home).find(id);
  return stored?.archived === false ? { id, path: stored.path } : undefined;
}

/** The one active thread that other agents share in a worktree. It is made on first use. */
export async function workspaceThreadId(harness: Harness, cwd: string): Promise<string> {
  const { root, key } = harness.workspace(worktreeOf(cwd));
  const known = knownWorkspaceThread(harness.home, root);
  if (known) return known.id;

  const refusal = `Another Epiphany process is stuck making the workspace thread of ${root}.`;
  const lock = { name: `workspace-thread-${key}`, timeoutMs: LOCK_TIMEOUT_MS, refusal };
  return withLock(harness.home, lock, async () => {
    let id = harness.threads.list(false).find(({ meta }) => meta.source === SOURCE && meta.cwd === root)?.meta.id;
    if (!id) {
      const session = await harness.startThread({ cwd: root, source: SOURCE });
      if (!session.view.state) await session.state.update({ mode: { name: 'observe' } });
      await harness.unload(session);
      id = session.id;
    }
    writeWhole(hintOf(harness.home, root), id, { durable: false });
    return id;
  });
}
