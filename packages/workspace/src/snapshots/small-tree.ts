import { basename, dirname } from 'node:path';
import { fdir } from 'fdir';
import { tryLstat } from '../stamp.js';
import { FOLDER_MODE, type FileVersion } from './file-delta.js';
import { oidOf, pathsIn } from './object-store.js';
import { MEGABYTE } from './read-file.js';

const MAX_ENTRIES = 1000;
const MAX_BYTES = 32 * MEGABYTE;
/** A package manager can fill these again, and they are seldom small. */
const DEPENDENCIES = new Set(['node_modules', '.venv', 'venv', '.git']);

export const isDependencies = (folder: string): boolean =>
  DEPENDENCIES.has(basename(folder)) && basename(folder) !== '.git';

/** What tools write by themselves whenever they run, and again when it is missing: bytecode and their caches. */
export const isByProduct = (path: string): boolean =>
  /(^|\/)(__pycache__|node_modules\/\.(cache|tmp|vite|vite-temp|vitest))(\/|$)/.test(path);

/** A tool's own cache, by the Cache Directory Tagging convention. */
export const isCache = (folder: string): boolean => tryLstat(`${folder}/CACHEDIR.TAG`) !== undefined;

/** Changes when the folder is made anew, or gains or loses a name. */
export function folderVersion(folder: string): FileVersion {
  const names = pathsIn(folder).filter((path) => !isByProduct(path));
  return { oid: oidOf(Buffer.from([tryLstat(folder)?.ino, ...names].join('\0'))), mode: FOLDER_MODE };
}

/** All that is in a folder which no listing covers, relative to it. Undefined if it is too much to keep. */
export function smallTree(folder: string): { files: string[]; folders: string[] } | undefined {
  if (DEPENDENCIES.has(basename(folder)) || isCache(folder)) return undefined;
  let holdsDependencies = false;
  const entries = new fdir({ maxFiles: MAX_ENTRIES })
    .withRelativePaths()
    .withDirs()
    .exclude((name) => (holdsDependencies ||= DEPENDENCIES.has(name)) || isByProduct(name))
    .crawl(folder)
    .sync()
    .filter((path) => path !== '.');
  if (holdsDependencies || entries.length >= MAX_ENTRIES) return undefined;
  const files = entries.filter((path) => !path.endsWith('/'));
  const bytes = files.reduce((sum, path) => sum + (tryLstat(`${folder}/${path}`)?.size ?? 0), 0);
  const folders = entries.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  return bytes > MAX_BYTES ? undefined : { files, folders };
}

/** Whether anything in a folder, however deep, last changed at a time that passes the test. `known` files do not count. */
export async function changedAt(
  folder: string,
  test: (timeMs: number) => boolean,
  known: ReadonlySet<string>,
): Promise<boolean> {
  const all = await new fdir().withFullPaths().withDirs().crawl(folder).withPromise();
  const changed = all.filter((path) => test(tryLstat(path)?.ctimeMs ?? 0));
  // A folder that gained only a by-product or a known file has not changed.
  const hosts = new Set([...changed.filter(isByProduct), ...known].map((path) => `${dirname(path)}/`));
  return changed.some((path) => !isByProduct(path) && !known.has(path) && !hosts.has(path) && path !== `${folder}/`);
}
