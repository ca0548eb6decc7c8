import { createHash } from 'node:crypto';
import type { Entries } from './entries.js';
import { LINK_MODE } from './file-delta.js';
import type { Entry } from './read-file.js';

/** The lines of some files in the order of their paths. `starts` has each one's offset, and then the end. */
interface Lines {
  paths: string[];
  starts: number[];
  bytes: Buffer;
}

const digests = new WeakMap<Entries, string>();
const linesOfBases = new WeakMap<Entries['base'], Lines>();

/** The digest counts no permissions but the owner's, which are those that a check meets. */
function kindOf({ version, stamp }: Entry): string {
  if (version.mode === LINK_MODE) return 'link';
  const denied = ~stamp.mode & 0o600;
  return `${stamp.mode & 0o100 ? 'program' : 'file'}${denied || ''}`;
}

/** Whether a file is part of the digest. Saving the map must not outdate the checks that it records. */
export const isCounted = (path: string, entry?: Entry): boolean => !entry?.ignored && !path.startsWith('.epiphany/');

const lineOf = (path: string, entry: Entry | undefined): string =>
  entry && isCounted(path, entry) ? `${kindOf(entry)} ${entry.version.oid} ${path}\0` : '';

function linesOf(base: Entries['base']): Lines {
  const paths = [...base.keys()].sort();
  const lines = paths.map((path) => lineOf(path, base.get(path)));
  let end = 0;
  return {
    paths,
    starts: [0, ...lines.map((line) => (end += Buffer.byteLength(line)))],
    bytes: Buffer.from(lines.join('')),
  };
}

/** Where a path is among sorted ones, or would be. */
function placeOf(paths: readonly string[], path: string): number {
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((paths[middle] ?? '') < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** One hash of the listed files. The lines of those that have not changed are made once, and only hashed again. */
export function digestOf(entries: Entries): string {
  let digest = digests.get(entries);
  if (digest !== undefined) return digest;
  const lines = linesOfBases.get(entries.base) ?? linesOf(entries.base);
  linesOfBases.set(entries.base, lines);
  const { paths, starts, bytes } = lines;
  const hash = createHash('sha256');
  let next = 0;
  for (const path of [...entries.changes.keys()].sort()) {
    const at = placeOf(paths, path);
    if (at > next) hash.update(bytes.subarray(starts[next], starts[at]));
    hash.update(lineOf(path, entries.get(path)));
    next = paths[at] === path ? at + 1 : at;
  }
  digest = hash.update(bytes.subarray(starts[next])).digest('hex');
  digests.set(entries, digest);
  return digest;
}
