import { foldersAbove } from '../paths.js';
import { type Chain, chainsOf, survivorOf } from './chains.js';
import { countFolders } from './changes.js';
import { byPath, type FileDelta, sameVersion } from './file-delta.js';
import { oidOf } from './object-store.js';
import type { Place } from './place.js';

export interface RestorePlan {
  /** `before` is the file now, and `after` what it will be. */
  restore: FileDelta[];
  /** A file that goes back only part of the way is in both lists. */
  skipped: { path: string; reason: string; uncertain?: true }[];
  /** The restored files that are hard links, and will no longer be. */
  unlinked?: string[];
}

export interface PlanOptions {
  /** Also takes back the changes whose author is not known. */
  includeUncertain?: boolean | undefined;
}

const NO_BYTES = oidOf(Buffer.alloc(0));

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

/** Why the changes that could go back cannot, as the file now is. */
function obstacleTo({ own }: Chain, place: Place): string | undefined {
  if (own.some(({ before }, at) => at > 0 && !sameVersion(own[at - 1]?.after ?? null, before)))
    return 'it was also changed by someone else';
  return place.fault ?? (sameVersion(place.version, own.at(-1)?.after ?? null) ? undefined : 'it has changed since');
}

/** Decides what to take back, given the deltas, oldest first, and what is now at each of their paths. */
export function planFrom(
  deltas: readonly FileDelta[],
  places: ReadonlyMap<string, Place>,
  options: PlanOptions = {},
): RestorePlan {
  const chains = chainsOf(deltas, options);
  const made = foldersMadeBy(deltas);
  const steps = new Map<string, FileDelta>();
  const skipped = new Map<string, RestorePlan['skipped'][number]>();
  /** By oid, the paths that will not get their old content back. */
  const stranded = new Map<string, string>();
  /** By call, a file that it deleted and that will not come back. */
  const bereaved = new Map<number | undefined, string>();
  const strand = (path: string): void => {
    const oid = chains.get(path)?.start?.oid;
    if (oid && oid !== NO_BYTES) stranded.set(oid, path);
  };
  let changed = false;
  const skip = (path: string, reason: string): void => {
    changed = true;
    steps.delete(path);
    skipped.set(path, { path, reason });
    strand(path);
    const [first] = chains.get(path)?.own ?? [];
    if (first?.call !== undefined && first.before && !first.after) bereaved.set(first.call, path);
  };

  for (const [path, chain] of chains) {
    const place = places.get(path);
    const { start, own, stays } = chain;
    // Also what lets a restore that was cut short be run again.
    if (!place || (!place.fault && sameVersion(place.version, start))) continue;
    if (stays) {
      skipped.set(path, { path, ...stays });
      strand(path);
    }
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last || (!place.fault && sameVersion(place.version, first.before))) continue;
    const reason = obstacleTo(chain, place);
    const step: FileDelta = { path, before: last.after, after: first.before, ...(first.outside && { outside: true }) };
    if (reason) skip(path, reason);
    else if (step.before && step.after) steps.set(path, step);
    else {
      const folders = step.after ? place.missingFolders : countFolders(path, (folder) => made.get(folder) === true);
      steps.set(path, { ...step, folders });
    }
  }

  // Leaving one file alone can be a reason to leave another.
  do {
    changed = false;
    for (const { path, before, after } of steps.values()) {
      const staying = places.get(path)?.obstacles.find((other) => steps.get(other)?.after !== null);
      // With the user's edits in between, one turn may have found a file where another found a folder.
      const obstacle = staying ?? (after && [...foldersAbove(path)].find((folder) => steps.get(folder)?.after));
      const origin = before && before.oid !== after?.oid ? stranded.get(before.oid) : undefined;
      const lost = after ? undefined : bereaved.get(chains.get(path)?.own[0]?.call);
      if (obstacle) skip(path, `${obstacle} is in its way`);
      else if (origin && origin !== path)
        skip(path, `it holds the earlier content of ${origin}, which is not restored`);
      else if (lost) skip(path, survivorOf(lost));
    }
  } while (changed);
  return { restore: [...steps.values()].sort(byPath), skipped: [...skipped.values()].sort(byPath) };
}
