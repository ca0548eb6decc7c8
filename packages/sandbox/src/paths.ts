import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isInside } from '@epiphany/protocol';
import { attempt, realPath, selfAndParents, tryLstat } from '@epiphany/workspace';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/nix', '/run/current-system', '/opt/homebrew', '/home/linuxbrew'];

const searchPath = (): string[] =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.includes('/node_modules/'));

/** The folders of PATH whose programs may run unconfined: not a project's, such as `.venv/bin`, which commands write. */
export function trustedFolders(writable: string[] = []): string[] {
  // The current folder may have been removed.
  const projects = [...writable, attempt(() => process.cwd()) ?? '/'].filter((root) => root !== '/');
  const isProjects = (folder: string): boolean =>
    projects.includes(folder) ||
    ['.git', '.epiphany/map.json', 'pyvenv.cfg'].some((name) => tryLstat(join(folder, name)));
  return searchPath().filter(
    (folder) =>
      SYSTEM_FOLDERS.some((system) => isInside(system, folder)) ||
      ![...new Set([folder, realPath(folder)])].flatMap(selfAndParents).some(isProjects),
  );
}

/** By default it looks on PATH, but not in relative folders or `node_modules`. */
export function findProgram(name: string, folders = searchPath()): string | undefined {
  return folders.map((folder) => join(folder, name)).find((path) => tryLstat(path) && isExecutable(path));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path with the links in its folders followed, but not a link that it names itself. */
export const inRealFolder = (path: string): string => join(realPath(dirname(path)), basename(path));
