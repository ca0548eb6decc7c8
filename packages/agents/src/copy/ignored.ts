// What git ignores is what tests need: dependencies, built files, local settings.

import { mkdirSync, readFileSync, readlinkSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt, entriesIn, isByProduct, isCache, Pace, relativeInside, tryLstat } from '@epiphany/workspace';
import { copyFile, copyLink, type Sides, targetInCopy } from './files.js';

const MEGABYTE = 1 << 20;
/** A folder within these is copied. Of a larger one, the parts are links to the original's. */
const MOST = {
  dependencies: { entries: 500, bytes: 8 * MEGABYTE },
  other: { entries: 10_000, bytes: 128 * MEGABYTE },
};
/** In linked dependencies, these stay real folders: they hold the links, scripts and settings that name the worktree. */
const NODE_FRAME = /^(@[^/]+|\.bin)$/;
const PYTHON_FRAME = /^(bin|lib(64)?(\/(python|pypy)[^/]*(\/site-packages)?)?)$/;
const BUILDS =
  /^(_?build|(cmake-)?build-.*|dist|out|target|bin|obj|\.(build|next|nuxt|output|svelte-kit|angular|gradle|tox|nox|dart_tool|stack-work))$/;
/** Where a virtual environment writes down absolute paths. */
const NAMES_PATHS = /(^|\/)(bin\/[^/]+|__editable__[^/]*\.py|direct_url\.json|[^/]+\.(pth|egg-link))$/;

const holdsEnvironment = (folder: string): boolean => tryLstat(join(folder, 'pyvenv.cfg')) !== undefined;
export const holdsDependencies = (folder: string): boolean =>
  basename(folder) === 'node_modules' || holdsEnvironment(folder);

export const holdsBuild = (folder: string): boolean => BUILDS.test(basename(folder));

function fits(folder: string, most: { entries: number; bytes: number }): boolean {
  const left = { ...most };
  const folders = [folder];
  for (const each of folders) {
    for (const entry of entriesIn(each)) {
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
    const [isEnvironment, isDependencies] = [holdsEnvironment(original), holdsDependencies(original)];
    if (!isDependencies && isCache(original)) return;
    const isWhole = fits(original, isDependencies ? MOST.dependencies : MOST.other);
    if (!isWhole) shared.push(original);
    const folders = [top];
    for (const folder of folders) {
      mkdirSync(join(sides.to, folder), { recursive: true });
      for (const entry of entriesIn(join(sides.from, folder))) {
        if (pace.due) await pace.rest();
        const path = `${folder}/${entry.name}`;
        if (isByProduct(path) || !isWanted(path) || (folder === top && tryLstat(join(sides.to, path)))) continue;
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

  // An environment that ignores itself, as uv's do, is listed by its parts.
  const environments = new Set(ignored.flatMap((name) => /^(.+)\/pyvenv\.cfg$/.exec(name)?.[1] ?? []));
  const paths = ignored.map((name) => name.replace(/\/$/, '')).filter((path) => !environments.has(dirname(path)));
  for (const path of [...environments, ...paths]) {
    if (pace.due) await pace.rest();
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

/** Replaces the links into these `shared` folders by copies, which an installer or a build may change. */
export async function ownFolders(
  sides: Sides,
  shared: readonly string[],
  isWanted: (path: string) => boolean,
): Promise<void> {
  const pace = new Pace();
  async function copyWhole(to: Sides, path: string): Promise<void> {
    if (pace.due) await pace.rest();
    const stats = isByProduct(path) || !isWanted(path) ? undefined : tryLstat(join(sides.from, path));
    if (stats?.isSymbolicLink()) symlinkSync(targetInCopy(sides, path), join(to.to, path));
    else if (stats?.isFile()) copyFile(to, path);
    else if (stats?.isDirectory()) {
      mkdirSync(join(to.to, path));
      for (const { name } of entriesIn(join(sides.from, path))) await copyWhole(to, `${path}/${name}`);
    }
  }
  // Made beside the copy and then moved in, so that no kill leaves half a package.
  const staging = { from: sides.from, to: `${sides.to}.staging` };
  rmSync(staging.to, { recursive: true, force: true });
  const folders = shared.flatMap((folder) => relativeInside(sides.from, folder) ?? []);
  for (const folder of folders) {
    for (const entry of entriesIn(join(sides.to, folder))) {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) folders.push(path);
      if (!entry.isSymbolicLink() || readlinkSync(join(sides.to, path)) !== join(sides.from, path)) continue;
      mkdirSync(join(staging.to, folder), { recursive: true });
      await copyWhole(staging, path);
      rmSync(join(sides.to, path));
      if (tryLstat(join(staging.to, path))) renameSync(join(staging.to, path), join(sides.to, path));
    }
  }
}
