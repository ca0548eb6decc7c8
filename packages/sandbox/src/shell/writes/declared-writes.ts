import { basename, dirname } from 'node:path';
import { tryLstat } from '@epiphany/workspace';
import type { Change, Claim } from './claim.js';

/** What a command's text says that it writes. To name a file is not to write it. */
export interface DeclaredWrites {
  /** Real paths of files and folders. */
  paths: string[];
  /** Those that git overwrites from its index. */
  fromIndex: string[];
  /** The files that it writes just once, and in an instant. */
  atOnce: string[];
  /** What it renames. `covers` leaves out what a folder brings along. */
  renames: [from: string, to: string][];
  /** Whether the text accounts for this change of a file, given as a real path. With `exactly`, only by its own name. */
  covers(path: string, change: Change | 'mode', options?: { exactly?: boolean; isAsInIndex?: boolean }): boolean;
}

function accountsFor(claim: Claim, path: string, change: Change | 'mode'): boolean {
  const { changes, names, copiedFrom, deep } = claim;
  if (changes && !changes.includes(change) && !(change === 'mode' && changes.includes('modified'))) return false;
  if (path === claim.path && !(deep && names && change === 'deleted')) return true;
  const below = path.slice(claim.path.length);
  return (
    deep === true &&
    (names?.test(basename(path)) ?? true) &&
    (!copiedFrom || tryLstat(copiedFrom + below) !== undefined)
  );
}

export async function declaredWrites(script: string, cwd: string): Promise<DeclaredWrites> {
  const { readClaims } = await import('./read-claims.js');
  const byPath = new Map<string, Claim[]>();
  const claims = await readClaims(script, cwd);
  for (const claim of claims) byPath.set(claim.path, [...(byPath.get(claim.path) ?? []), claim]);
  const isInDeep = (path: string): boolean =>
    path !== '/' && (byPath.get(path)?.some(({ deep }) => deep) || isInDeep(dirname(path)));
  return {
    paths: [...byPath.keys()],
    fromIndex: claims.flatMap(({ path, fromIndex }) => (fromIndex ? path : [])),
    atOnce: claims.flatMap(({ path, atOnce }) =>
      atOnce && byPath.get(path)?.length === 1 && !isInDeep(path) ? path : [],
    ),
    renames: claims.flatMap(({ path, movedFrom }): DeclaredWrites['renames'] => (movedFrom ? [[movedFrom, path]] : [])),
    covers(path, change, { exactly = false, isAsInIndex = false } = {}) {
      for (let place = path; place !== '/'; place = dirname(place)) {
        if (byPath.get(place)?.some((claim) => (isAsInIndex || !claim.fromIndex) && accountsFor(claim, path, change)))
          return true;
        if (exactly) break;
      }
      return false;
    },
  };
}
