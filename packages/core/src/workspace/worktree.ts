import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folders from the repository's top down to `cwd`; outside a repository, `cwd` alone. */
export function projectFolders(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    folders.unshift(folder);
    if (existsSync(join(folder, '.git'))) return folders;
    if (folder === dirname(folder)) return [cwd];
  }
}

/** The top of the worktree that a folder is in, or else the folder. */
export const worktreeOf = (cwd: string): string => projectFolders(cwd)[0] ?? cwd;
