import { dirname, join } from 'node:path';
import { findProject, realPath } from '@epiphany/workspace';

/** The folders from the project's top down to `cwd`. */
export function projectFolders(cwd: string): string[] {
  const { root } = findProject(cwd);
  const folders = [cwd];
  for (let folder = realPath(cwd); folder !== root && folder !== dirname(folder); )
    folders.unshift((folder = dirname(folder)));
  return folders;
}

/** Where the project keeps files of a kind, such as `.claude/skills`: the nearest last, and ours after other agents'. */
export const sharedFolders = (cwd: string, kind: string, others = ['.claude']): string[] =>
  projectFolders(cwd).flatMap((folder) => [...others, '.epiphany'].map((owner) => join(folder, owner, kind)));
