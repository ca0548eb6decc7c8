import { basename } from 'node:path';
import { type FileVersion, foldersAbove, LINK_MODE, sameVersion } from '@epiphany/workspace';
import { deltasBetween, setVersion, type Tree, versionAt } from '../copy/tree.js';
import { type Conflict, linesOf, type ReadVersion, trimmed } from './conflicts.js';
import { isMergeable, mergeText } from './merge-text.js';

export interface MergeHost {
  read: ReadVersion;
  /** Keeps bytes, and returns their oid. */
  put: (bytes: Buffer) => Promise<string>;
  /** Whether someone other than the thread and its specialists had a hand in a file's change. */
  isUsers: (path: string, before: FileVersion | null, after: FileVersion | null) => boolean;
}

type Sides = Record<'base' | 'ours' | 'theirs', Map<string, FileVersion>>;

const MAX_RENAME_CANDIDATES = 500;
/** As in git. */
const RENAME_LIKENESS = 0.5;

/** Of a side's new files, the one that most looks like a file which it deleted. */
async function renamedTo(
  name: string,
  old: FileVersion,
  added: [string, FileVersion][],
  read: ReadVersion,
): Promise<string | undefined> {
  // Empty files are all alike.
  if ((await read(old))?.length === 0) return undefined;
  const same = added.filter(([, { oid }]) => oid === old.oid).map(([path]) => path);
  if (same.length > 0) return same.find((path) => basename(path) === name) ?? same[0];
  const linesIn = async (version: FileVersion): Promise<Set<string>> => {
    const bytes = await read(version);
    return new Set(isMergeable(bytes) ? trimmed(linesOf(bytes)) : []);
  };
  const lines = await linesIn(old);
  let best = { path: undefined as string | undefined, likeness: RENAME_LIKENESS };
  for (const [path, version] of added.slice(0, MAX_RENAME_CANDIDATES)) {
    const other = await linesIn(version);
    const likeness = [...other].filter((line) => lines.has(line)).length / Math.max(lines.size, other.size);
    if (likeness >= best.likeness) best = { path, likeness };
  }
  return best.path;
}

/** Where one side moved a file that the other edited, moves it on all sides. Returns each new path's old one. */
async function followRenames({ base, ours, theirs }: Sides, read: ReadVersion): Promise<Map<string, string>> {
  const moved = new Map<string, string>();
  for (const [mover, editor] of [
    [ours, theirs],
    [theirs, ours],
  ] as const) {
    for (const [path, old] of new Map(base)) {
      const edited = editor.get(path);
      if (mover.has(path) || !edited || sameVersion(edited, old)) continue;
      const target = await renamedTo(
        basename(path),
        old,
        [...mover].filter(([each]) => !base.has(each) && !editor.has(each)),
        read,
      );
      if (target === undefined) continue;
      base.set(target, old).delete(path);
      editor.set(target, edited).delete(path);
      moved.set(target, path);
    }
  }
  return moved;
}

/** Where our side has most of a folder's files now, if it has none left in the folder. */
function folderMovedTo(folder: string, { base, ours }: Sides): string | undefined {
  const within = (tree: Tree): [string, FileVersion][] => [...tree].filter(([path]) => path.startsWith(`${folder}/`));
  const olds = within(base);
  if (olds.length === 0 || within(ours).length > 0) return undefined;
  const added = [...ours].filter(([path]) => !base.has(path));
  const places = olds.flatMap(([old, { oid }]) => {
    const rest = old.slice(folder.length);
    return added.flatMap(([path, now]) => (now.oid === oid && path.endsWith(rest) ? path.slice(0, -rest.length) : []));
  });
  const hasMost = (place: string): boolean =>
    olds.filter(([old]) => !base.has(place + old.slice(folder.length)) && ours.has(place + old.slice(folder.length)))
      .length >
    olds.length / 2;
  return [...new Set(places)].find(hasMost);
}

/** Their new files go along with a folder that our side moved. */
function followFolders(sides: Sides): void {
  const { base, ours, theirs } = sides;
  const places = new Map<string, string | undefined>();
  for (const [path, version] of [...theirs].filter(([each]) => !base.has(each) && !ours.has(each))) {
    for (const folder of foldersAbove(path)) {
      if (!places.has(folder)) places.set(folder, folderMovedTo(folder, sides));
      const place = places.get(folder);
      if (place === undefined) continue;
      const target = place + path.slice(folder.length);
      if (!theirs.has(target)) theirs.set(target, version).delete(path);
      break;
    }
  }
}

/** The value that only one side changed, or that both changed alike. */
const settled = <T>(base: T | undefined, ours: T, theirs: T): T | undefined =>
  ours === theirs || theirs === base ? ours : ours === base ? theirs : undefined;

/**
 * Merges a copy's files, `theirs`, with the workspace's, `ours`. Where they conflict, `merged` is for the copy
 * alone: a text has markers, and any other file is ours, with theirs beside it.
 */
export async function mergeFiles(
  given: Record<keyof Sides, Tree>,
  host: MergeHost,
): Promise<{ merged: Tree; conflicts: Conflict[] }> {
  const sides = { base: new Map(given.base), ours: new Map(given.ours), theirs: new Map(given.theirs) };
  followFolders(sides);
  const moved = await followRenames(sides, host.read);
  const merged = new Map(sides.ours);
  const conflicts: Conflict[] = [];
  const isUsers = (path: string): boolean =>
    [path, moved.get(path) ?? path].some((each) =>
      host.isUsers(each, versionAt(given.base, each), versionAt(given.ours, each)),
    );

  const fileAbove = (path: string): string | undefined =>
    [...foldersAbove(path)].find((folder) => merged.has(folder) && sides.ours.has(folder));

  function setAside(path: string, theirs: FileVersion | null, what: string): void {
    const version = versionAt(sides.ours, path);
    setVersion(merged, path, version);
    const file = fileAbove(path);
    let aside = `${file ? file + path.slice(file.length).replaceAll('/', '-') : path}.yours`;
    while (merged.has(aside) || sides.theirs.has(aside)) aside += '~';
    if (theirs) merged.set(aside, theirs);
    conflicts.push({ path, what, ...(theirs && { aside }), ...(isUsers(path) && { users: { version } }) });
  }

  async function mergeBoth(
    path: string,
    base: FileVersion | null,
    ours: FileVersion,
    theirs: FileVersion,
  ): Promise<void> {
    const mode = settled(base?.mode, ours.mode, theirs.mode) ?? ours.mode;
    const oid = settled(base?.oid, ours.oid, theirs.oid);
    if ([base, ours, theirs].some((version) => version?.mode === LINK_MODE))
      return setAside(path, theirs, 'is a link, and was changed in the workspace too');
    if (oid) return void merged.set(path, { oid, mode });
    const [old, our, their] = [
      base ? await host.read(base) : Buffer.alloc(0),
      await host.read(ours),
      await host.read(theirs),
    ];
    if (!isMergeable(old) || !isMergeable(our) || !isMergeable(their))
      return setAside(path, theirs, 'was changed in the workspace too, and cannot be merged by lines');
    const { bytes, clash } = mergeText(old, our, their);
    merged.set(path, { oid: await host.put(bytes), mode });
    if (!clash) return;
    const { separators, ...users } = clash;
    const what = 'was changed in the same lines in the workspace, and now has conflict markers';
    conflicts.push({ path, what, separators, ...(isUsers(path) && { users }) });
  }

  const changes = deltasBetween(sides.base, sides.theirs);
  for (const { path, before: base, after: theirs } of changes) {
    const ours = versionAt(sides.ours, path);
    if (sameVersion(ours, base) || sameVersion(ours, theirs)) setVersion(merged, path, theirs);
    else if (ours && theirs) await mergeBoth(path, base, ours, theirs);
    else setAside(path, theirs, ours ? 'was changed in the workspace, so it is back' : 'was deleted in the workspace');
  }

  // One side may have made a folder where the other made a file.
  const folders = new Set([...merged.keys()].flatMap((path) => [...foldersAbove(path)]));
  for (const { path } of changes) {
    const version = merged.get(path);
    const file = fileAbove(path);
    if (!version || sides.ours.has(path)) continue;
    if (file) setAside(path, version, `has no place: ${file} is a file in the workspace`);
    else if (folders.has(path)) setAside(path, version, 'is a folder in the workspace');
  }
  return { merged, conflicts };
}
