// A folder that is not kept cannot be moved back. So all that moved with it stays too, and nothing is torn apart.
import { basename, dirname, resolve } from 'node:path';
import { foldersAbove } from '../paths.js';
import { identityOf, tryLstat } from '../stamp.js';
import { folderDelta } from './changes.js';
import type { FileDelta } from './file-delta.js';
import type { Survey } from './survey.js';

/** The outermost folders that took one which is not kept along, with their new names. */
function movesBetween(before: Survey, after: Survey, named: readonly string[]): Map<string, string> {
  const { root, folders } = after.layout;
  const moves = new Map<string, string>();
  const gone = [...before.identities].filter(([path]) => !tryLstat(resolve(root, path)));
  if (gone.length === 0) return moves;
  const isNew = (folder: string): boolean => !before.layout.folders.has(folder);
  const unentered = [...after.layout.trees.map((path) => path.slice(0, -1)), ...named].filter(isNew);
  const places = [...[...folders].filter(isNew), ...after.identities.keys(), ...unentered];
  const byIdentity = new Map(places.map((path) => [identityOf(resolve(root, path)), path]));
  for (const [path, identity] of gone) {
    const tails = [...foldersAbove(path)].map((folder) => path.slice(folder.length));
    const within = unentered.flatMap((folder) => tails.map((tail) => folder + tail));
    let to = byIdentity.get(identity) ?? within.find((place) => identityOf(resolve(root, place)) === identity);
    if (to === undefined) continue;
    let from = path;
    while (basename(from) === basename(to) && to.includes('/') && !tryLstat(resolve(root, dirname(from))))
      [from, to] = [dirname(from), dirname(to)];
    moves.set(from, to);
  }
  return moves;
}

/** Marks the deltas at both ends of such moves. `named` are places beyond the surveys where a folder may have gone. */
export function withMovedFolders(
  deltas: FileDelta[],
  before: Survey,
  after: Survey,
  named: readonly string[],
): FileDelta[] {
  const reasons = new Map<string, string>();
  for (const [from, to] of movesBetween(before, after, named)) {
    const reason = `${from}/ was moved to ${to}/, and stays there whole: snapshots do not keep all that it holds`;
    reasons.set(from, reason).set(to, reason);
  }
  if (reasons.size === 0) return deltas;
  const reasonFor = (path: string): string | undefined =>
    [...foldersAbove(path.endsWith('/') ? `${path}.` : path)].map((folder) => reasons.get(folder)).find(Boolean);
  // The arrival of a quiet folder is otherwise no news. With it, a move there and back cancels out.
  const arrivals = [...after.trees].flatMap(([path, { quiet, version }]) =>
    quiet && !before.trees.has(path) && reasonFor(path) ? folderDelta(path, null, version) : [],
  );
  return [...deltas, ...arrivals].map((delta) => {
    const unrestorable = reasonFor(delta.path);
    const { unkept: _, ...rest } = delta;
    return unrestorable ? { ...rest, unrestorable } : delta;
  });
}
