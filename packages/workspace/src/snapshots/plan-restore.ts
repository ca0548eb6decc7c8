import { foldersAbove } from '../paths.js';
import { countFolders } from './changes.js';
import { byPath, type FileDelta, type FileVersion, sameVersion } from './file-delta.js';
import { oidOf } from './object-store.js';
import type { Place } from './place.js';

export interface RestorePlan {
  /** `before` is the file now, and `after` what it will be. */
  restore: FileDelta[];
  skipped: { path: string; reason: string }[];
}

/** All that the deltas did to one path. */
interface Chain {
  first: FileVersion | null;
  last: FileVersion | null;
  fault: string | undefined;
}

const NO_BYTES = oidOf(Buffer.alloc(0));

function chainsOf(deltas: readonly FileDelta[]): Map<string, Chain> {
  const chains = new Map<string, Chain>();
  for (const { path, before, after, unrestorable } of deltas) {
    const { first, last, fault } = chains.get(path) ?? { first: before, last: before, fault: undefined };
    const gap = sameVersion(last, before) ? undefined : 'it was also changed by someone else';
    chains.set(path, { first, last: after, fault: fault ?? unrestorable ?? gap });
  }
  return chains;
}

/** The first delta under a folder tells whether it was there at the start. */
function foldersMadeBy(deltas: readonly FileDelta[]): Map<string, boolean> {
  const made = new Map<string, boolean>();
  for (const { path, before, folders = Number.POSITIVE_INFINITY } of deltas) {
    for (const [height, folder] of [...foldersAbove(path)].entries()) {
      if (!made.has(folder)) made.set(folder, before === null && height < folders);
    }
  }
  return made;
}

/** Decides what to take back, given the deltas, oldest first, and what is now at each of their paths. */
export function planFrom(deltas: readonly FileDelta[], places: ReadonlyMap<string, Place>): RestorePlan {
  const chains = chainsOf(deltas);
  const made = foldersMadeBy(deltas);
  const steps = new Map<string, FileDelta>();
  const skipped: RestorePlan['skipped'] = [];
  /** By oid, the paths that will not get their old content back. */
  const stranded = new Map<string, string>();
  const skip = (path: string, reason: string): void => {
    steps.delete(path);
    skipped.push({ path, reason });
    const oid = chains.get(path)?.first?.oid;
    if (oid && oid !== NO_BYTES) stranded.set(oid, path);
  };

  for (const [path, { first, last, fault }] of chains) {
    const place = places.get(path);
    if (!place) continue;
    // Also what lets a restore that was cut short be run again.
    if (!place.fault && sameVersion(place.version, first)) continue;
    const reason = fault ?? place.fault ?? (sameVersion(place.version, last) ? undefined : 'it has changed since');
    if (reason) skip(path, reason);
    else if (first && last) steps.set(path, { path, before: last, after: first });
    else {
      const folders = first ? place.missingFolders : countFolders(path, (folder) => made.get(folder) === true);
      steps.set(path, { path, before: last, after: first, folders });
    }
  }

  // Leaving one file alone can be a reason to leave another.
  for (let settled = -1; settled !== skipped.length; ) {
    settled = skipped.length;
    for (const { path, before, after } of steps.values()) {
      const staying = places.get(path)?.obstacles.find((other) => steps.get(other)?.after !== null);
      // With the user's edits in between, one turn may have found a file where another found a folder.
      const obstacle = staying ?? (after && [...foldersAbove(path)].find((folder) => steps.get(folder)?.after));
      const origin = before && before.oid !== after?.oid ? stranded.get(before.oid) : undefined;
      if (obstacle) skip(path, `${obstacle} is in its way`);
      else if (origin) skip(path, `it holds the earlier content of ${origin}, which is not restored`);
    }
  }
  return { restore: [...steps.values()].sort(byPath), skipped: skipped.sort(byPath) };
}
