import { accessSync, constants, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';

const MAX_LINKS = 40;

/** True for the folder itself, too. Both paths are absolute and normal. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/** The entry itself, not what it links to; undefined if there is none that we can see. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Where a write to `path` would land. The path need not exist, and links are followed even if they dangle. */
export function realPath(path: string, links = { followed: 0 }): string {
  try {
    return realpathSync.native(path);
  } catch {
    const place = join(realPath(dirname(path), links), basename(path));
    if (!entryAt(place)?.isSymbolicLink() || ++links.followed > MAX_LINKS) return place;
    const link = readlinkSync(place);
    return realPath(isAbsolute(link) ? link : `${dirname(place)}/${link}`, links);
  }
}

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/nix', '/run/current-system', '/opt/homebrew', '/home/linuxbrew'];

const searchPath = (): string[] =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.includes('/node_modules/'));

/** This folder and those above it, nearest first. */
export const selfAndParents = (path: string): string[] =>
  path === '/' ? [path] : [path, ...selfAndParents(dirname(path))];

/** None if it has been removed. */
function currentFolder(): string[] {
  try {
    return [process.cwd()];
  } catch {
    return [];
  }
}

/** The folders of PATH whose programs may run unconfined: not a project's, such as `.venv/bin`, which commands write. */
export function trustedFolders(writable: string[] = []): string[] {
  const projects = [...writable, ...currentFolder()].filter((root) => root !== '/');
  const isProjects = (folder: string): boolean =>
    projects.includes(folder) ||
    ['.git', '.epiphany/map.json', 'pyvenv.cfg'].some((name) => entryAt(join(folder, name)));
  return searchPath().filter(
    (folder) =>
      SYSTEM_FOLDERS.some((system) => isInside(system, folder)) ||
      ![...new Set([folder, realPath(folder)])].flatMap(selfAndParents).some(isProjects),
  );
}

/** By default it looks on PATH, but not in relative folders or `node_modules`. */
export function findProgram(name: string, folders = searchPath()): string | undefined {
  return folders.map((folder) => join(folder, name)).find((path) => entryAt(path) && isExecutable(path));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
