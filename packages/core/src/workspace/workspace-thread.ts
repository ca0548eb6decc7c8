import { readFileSync } from 'node:fs';
import { EpiphanyError } from '@epiphany/protocol';
import type { Harness } from '../harness.js';
import { projectFolders } from '../session/instructions.js';
import { isMissing, writeWhole } from '../store/files.js';
import { acquire } from '../store/locks.js';

const SOURCE = 'workspace';
const LOCK_TIMEOUT_MS = 30_000;

/** The top of the worktree that a folder is in, or else the folder. */
export const worktreeOf = (cwd: string): string => projectFolders(cwd)[0] ?? cwd;

function remembered(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (isMissing(error)) return '';
    throw error;
  }
}

/** The one active thread that other agents share in a worktree. It is made on first use. */
export async function workspaceThreadId(harness: Harness, cwd: string): Promise<string> {
  const { root, key } = harness.workspace(worktreeOf(cwd));
  const hint = harness.home.path('cache', 'workspace-threads', key);
  const known = remembered(hint);
  if (harness.store.find(known)?.archived === false) return known;

  const release = await acquire(harness.home, `workspace-thread-${key}`, LOCK_TIMEOUT_MS);
  if (!release)
    throw new EpiphanyError('threadHeld', `Another Epiphany process is stuck making the workspace thread of ${root}.`);
  try {
    let id = harness.threads.list(false).find(({ meta }) => meta.source === SOURCE && meta.cwd === root)?.meta.id;
    if (!id) {
      const session = await harness.startThread({ cwd: root, source: SOURCE });
      if (!session.view.state) await session.state.update({ mode: { name: 'observe' } });
      await harness.unload(session);
      id = session.id;
    }
    writeWhole(hint, id, { durable: false });
    return id;
  } finally {
    release();
  }
}
