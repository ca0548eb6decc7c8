import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A sandbox, ours or another's, may leave a folder of that name with nothing of git's in it. */
const isGits = (path: string): boolean =>
  existsSync(path) && (statSync(path).isFile() || existsSync(join(path, 'HEAD')));

/** The folders from the repository's top down to `cwd`; outside a repository, `cwd` alone. */
export function projectFolders(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    folders.unshift(folder);
    if (isGits(join(folder, '.git'))) return folders;
    if (folder === dirname(folder)) return [cwd];
  }
}

/** The top of the worktree that a folder is in, or else the folder. */
export const worktreeOf = (cwd: string): string => projectFolders(cwd)[0] ?? cwd;
