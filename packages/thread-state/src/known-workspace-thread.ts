import { existsSync, readFileSync } from 'node:fs';
import { type Home, ThreadStore, workspaceKey } from '@epiphany/rollout';

export const hintOf = (home: Home, root: string): string => home.path('cache', 'workspace-threads', workspaceKey(root));

/** The worktree's thread if its hint still holds, found without listing any thread. `root` is a real path. */
export function knownWorkspaceThread(home: Home, root: string): { id: string; path: string } | undefined {
  const hint = hintOf(home, root);
  const id = existsSync(hint) ? readFileSync(hint, 'utf8') : '';
  const stored = new ThreadStore(home).find(id);
  return stored?.archived === false ? { id, path: stored.path } : undefined;
}
