import { dirname } from 'node:path';
import { findProject, realPath } from '@epiphany/workspace';

/** The folders from the project's top down to `cwd`. */
export function projectFolders(cwd: string): string[] {
  const { root } = findProject(cwd);
  const folders = [cwd];
  for (let folder = realPath(cwd); folder !== root && folder !== dirname(folder); )
    folders.unshift((folder = dirname(folder)));
  return folders;
}
