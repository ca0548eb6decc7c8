// Cuts a tree of source files into the parts that a maintainer would name. Pure.
import { posix } from 'node:path';
import { grammarOf } from '../symbols/languages.js';
import type { SourceFile } from './sources.js';

export interface Part {
  path: string;
  kind: 'package' | 'folder' | 'file';
  /** Its own files: not those of the parts below it. */
  files: SourceFile[];
  /** The folder in which its code begins, such as `src/flask` for a package at `.`. */
  base: string;
}

const MAX_PARTS = 48;
/** A map with fewer parts than this is cut further. */
const ENOUGH_PARTS = 12;
const MAX_FILE_PARTS = 12;
/** Below this share of its part, a folder is a detail. */
const SLIGHT = 0.04;
/** Folders that only say "the code is in here". */
const WRAPPER = /^(src|lib|sources?|main|java|kotlin|scala|lua)$/i;
/** Files that stand for their folder. */
const ENTRY = /^(__init__|index|mod|lib|init)\.\w+$/;
/** In these languages the files of a folder use each other with no import, so files as nodes would have no edges. */
const FOLDER_SCOPED = new Set(['go', 'java', 'csharp', 'php']);

export const isUnder = (path: string, folder: string): boolean => folder === '.' || path.startsWith(`${folder}/`);

/** The folders above a path, nearest first, down to `.`. */
export function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

const weight = (files: SourceFile[]): number => files.reduce((sum, { bytes }) => sum + bytes + 1, 0);
const heaviestFirst = (a: Part, b: Part): number => weight(b.files) - weight(a.files);

function group(files: SourceFile[], keyOf: (path: string) => string | undefined): [string, SourceFile[]][] {
  const groups = new Map<string, SourceFile[]>();
  for (const file of files) {
    const key = keyOf(file.path);
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key))?.push(file);
  }
  return [...groups];
}

/** The folder directly in `folder` that holds a path. */
const childOf = (folder: string, path: string): string | undefined =>
  foldersAbove(path).find((above) => above !== folder && posix.dirname(above) === folder);

/** Goes down through `src`, a Python package's one folder and the like, past the odd script beside them. */
function baseOf(folder: string, files: SourceFile[]): string {
  const isPython = (path: string): boolean => files.some((file) => file.path === posix.join(path, '__init__.py'));
  const children = group(files, (path) => childOf(folder, path));
  for (const [child, inside] of children) {
    const isWrapper = WRAPPER.test(posix.basename(child)) || (isPython(child) && !isPython(folder));
    const needed = isWrapper ? 0.75 : children.length === 1 && !isPython(folder) ? 0.95 : 1;
    if (weight(inside) >= needed * weight(files)) return baseOf(child, inside);
  }
  return folder;
}

const packageAt = (path: string, files: SourceFile[]): Part => ({
  path,
  kind: 'package',
  files,
  base: baseOf(path, files),
});

function folderAt(folder: string, files: SourceFile[]): Part {
  const path =
    foldersAbove(files[0]?.path ?? '').find((above) => files.every((file) => isUnder(file.path, above))) ?? folder;
  return { path, kind: 'folder', files, base: path };
}

/** The folders of a part that are worth a node: all in a package's own code, and any other that is not slight. */
function subfolders({ kind, path, base, files }: Part): Part[] {
  const way = [base, ...foldersAbove(base).filter((above) => above === path || isUnder(above, path))];
  return group(files, (file) =>
    way.map((folder) => childOf(folder, file)).find((child) => child && !way.includes(child)),
  )
    .filter(
      ([child, inside]) => (kind === 'package' && isUnder(child, base)) || weight(inside) >= SLIGHT * weight(files),
    )
    .map(([child, inside]) => folderAt(child, inside));
}

/** The files that lie directly in a part and can be nodes by themselves. */
function looseFiles({ base, files }: Part, isOnlyPart: boolean): Part[] {
  const least = (SLIGHT / 4) * weight(files);
  return files
    .filter(({ path, bytes }) => posix.dirname(path) === base && !ENTRY.test(posix.basename(path)) && bytes > least)
    .filter(({ path }) => isOnlyPart || !FOLDER_SCOPED.has(grammarOf(path)?.family ?? ''))
    .map((file) => ({ path: file.path, kind: 'file', files: [file], base }));
}

/** Takes the heaviest children out of a part. The others stay in what remains of it. */
function carve(part: Part, children: Part[], room: number): { rest: Part; taken: Part[] } {
  const taken = children.sort(heaviestFirst).slice(0, Math.max(0, room));
  const gone = new Set(taken.flatMap(({ files }) => files));
  return { rest: { ...part, files: part.files.filter((file) => !gone.has(file)) }, taken };
}

/** Packages come first. Then heavy parts are cut into folders, and heavy packages into files, while the map is small. */
export function cutIntoParts(files: SourceFile[], packageFolders: Set<string>): Part[] {
  const packageOf = (path: string) => foldersAbove(path).find((folder) => folder !== '.' && packageFolders.has(folder));
  const packages = group(files, packageOf).map(([path, inside]) => packageAt(path, inside));
  const outside = carve({ path: '.', kind: 'package', files, base: '.' }, packages, MAX_PARTS - 8);
  const total = weight(files);
  const shareOf = (part: Part): number => weight(part.files) / total;
  // Beside packages, a little code at the root is no package of its own, and only its folders can name it.
  const isLeftover = packages.length > 0 && shareOf(outside.rest) < 0.1;
  const rootParts = isLeftover ? subfolders(outside.rest) : [packageAt('.', outside.rest.files)];
  const open = [...outside.taken, ...rootParts.sort(heaviestFirst).slice(0, MAX_PARTS - outside.taken.length)];
  const done: Part[] = [];
  const count = (): number => open.length + done.length;

  for (let part = open.sort(heaviestFirst).shift(); part; part = open.sort(heaviestFirst).shift()) {
    const isRoomy = count() < ENOUGH_PARTS && part.kind === 'package';
    const shouldCut = shareOf(part) > (isRoomy ? 0.15 : 0.5);
    const { rest, taken } = carve(part, shouldCut ? subfolders(part) : [], MAX_PARTS - count() - 1);
    open.push(...taken);
    done.push(rest);
  }
  for (const part of done.toSorted(heaviestFirst)) {
    const isTheProduct = part.path === '.' && shareOf(part) >= 0.25;
    if (count() >= ENOUGH_PARTS || !(isTheProduct || shareOf(part) >= 0.6)) continue;
    const loose = looseFiles(part, count() === 1);
    const { rest, taken } = carve(part, isTheProduct || loose.length > 4 ? loose : [], MAX_FILE_PARTS);
    done.splice(done.indexOf(part), 1, rest, ...taken);
  }
  return done.filter((part) => part.files.length > 0 || (part.kind === 'package' && part.base !== '.'));
}
