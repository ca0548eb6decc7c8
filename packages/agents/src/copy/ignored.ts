// What git ignores is what tests need: dependencies, built files, local settings.

import { type Dirent, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt, isByProduct, isCache, Pace, tryLstat } from '@epiphany/workspace';
import { copyFile, copyLink, type Sides } from './files.js';

const MEGABYTE = 1 << 20;
/** A folder within these is copied. Of a larger one, the parts are links to the original's. */
const MOST = {
  dependencies: { entries: 500, bytes: 8 * MEGABYTE },
  other: { entries: 10_000, bytes: 128 * MEGABYTE },
};
/** In linked dependencies, these stay real folders: they hold the links, scripts and settings that name the worktree. */
const NODE_FRAME = /^(@[^/]+|\.bin)$/;
const PYTHON_FRAME = /^(bin|lib(64)?(\/(python|pypy)[^/]*(\/site-packages)?)?)$/;
/** Where a virtual environment writes down absolute paths. */
const NAMES_PATHS = /(^|\/)(bin\/[^/]+|__editable__[^/]*\.py|direct_url\.json|[^/]+\.(pth|egg-link))$/;

const entriesOf = (folder: string): Dirent[] => attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

function fits(folder: string, most: { entries: number; bytes: number }): boolean {
  const left = { ...most };
  const folders = [folder];
  for (const each of folders) {
    for (const entry of entriesOf(each)) {
      const path = join(each, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else left.bytes -= tryLstat(path)?.size ?? 0;
      if (--left.entries < 0 || left.bytes < 0) return false;
    }
  }
  return true;
}

/** The text with each mention of the worktree made one of the copy. */
export function redirected(text: string, { from, to }: Sides): string {
  return text.split(from).reduce((done, rest) => done + (/^[\w.-]/.test(rest) ? from : to) + rest);
}

function copyRedirected(sides: Sides, path: string, mode: number): void {
  const bytes = attempt(() => readFileSync(join(sides.from, path)));
  if (!bytes || bytes.includes(0) || !bytes.includes(sides.from)) return copyFile(sides, path);
  writeFileSync(join(sides.to, path), redirected(bytes.toString(), sides), { mode });
}

/** Brings the ignored paths, of which folders end in `/`, into the copy. Returns the places that it links to. */
export async function bringIgnored(
  sides: Sides,
  ignored: readonly string[],
  isWanted: (path: string) => boolean,
): Promise<string[]> {
  const pace = new Pace();
  const link = (path: string): void => symlinkSync(join(sides.from, path), join(sides.to, path));
  const shared: string[] = [];

  async function bringFolder(top: string): Promise<void> {
    const original = join(sides.from, top);
    const isEnvironment = tryLstat(join(original, 'pyvenv.cfg')) !== undefined;
    const isDependencies = isEnvironment || basename(top) === 'node_modules';
    if (!isDependencies && isCache(original)) return;
    const isWhole = fits(original, isDependencies ? MOST.dependencies : MOST.other);
    if (!isWhole) shared.push(original);
    const folders = [top];
    for (const folder of folders) {
      mkdirSync(join(sides.to, folder), { recursive: true });
      for (const entry of entriesOf(join(sides.from, folder))) {
        if (pace.due) await pace.rest();
        const path = `${folder}/${entry.name}`;
        if (isByProduct(path) || !isWanted(path)) continue;
        const isFrame = isDependencies && (isEnvironment ? PYTHON_FRAME : NODE_FRAME).test(path.slice(top.length + 1));
        // An installer that finds the project in another place replaces this folder.
        const isEditable =
          isEnvironment && entry.name.endsWith('.dist-info') && tryLstat(join(sides.from, path, 'direct_url.json'));
        const stats = entry.isFile() ? tryLstat(join(sides.from, path)) : undefined;
        if (entry.isSymbolicLink()) copyLink(sides, path);
        else if (entry.isDirectory() && (isWhole || isFrame || isEditable)) folders.push(path);
        else if (entry.isDirectory()) link(path);
        else if (!stats) continue;
        else if (!isWhole && (!isDependencies || stats.size > MEGABYTE)) link(path);
        else if (isEnvironment && NAMES_PATHS.test(path)) copyRedirected(sides, path, stats.mode);
        else copyFile(sides, path);
      }
    }
  }

  for (const name of ignored) {
    if (pace.due) await pace.rest();
    const path = name.replace(/\/$/, '');
    const stats = isByProduct(path) || !isWanted(path) ? undefined : tryLstat(join(sides.from, path));
    if (stats?.isDirectory()) await bringFolder(path);
    else if (stats?.isSymbolicLink()) copyLink(sides, path);
    else if (stats?.isFile() && stats.size <= MOST.other.bytes) copyFile(sides, path);
    else if (stats?.isFile()) {
      link(path);
      shared.push(join(sides.from, path));
    }
  }
  return shared;
}
