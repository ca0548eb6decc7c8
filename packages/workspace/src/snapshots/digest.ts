import { createHash } from 'node:crypto';
import type { Entries } from './entries.js';
import { LINK_MODE } from './file-delta.js';
import type { Entry } from './read-file.js';

const digests = new WeakMap<Entries, string>();

/** The digest counts no permissions but the owner's, which are those that a check meets. */
function kindOf({ version, stamp }: Entry): string {
  if (version.mode === LINK_MODE) return 'link';
  const denied = ~stamp.mode & 0o600;
  return `${stamp.mode & 0o100 ? 'program' : 'file'}${denied || ''}`;
}

/** Whether a file is part of the digest. Saving the map must not outdate the checks that it records. */
export const isCounted = (path: string, entry?: Entry): boolean => !entry?.ignored && !path.startsWith('.epiphany/');

/** One hash of the listed files. It costs by the size of the tree, so it is made only for whoever asks. */
export function digestOf(entries: Entries): string {
  let digest = digests.get(entries);
  if (digest !== undefined) return digest;
  const counted = [...entries].filter(([path, entry]) => isCounted(path, entry));
  const lines = counted
    .sort((a, b) => (a[0] < b[0] ? -1 : 1))
    .map(([path, entry]) => `${kindOf(entry)} ${entry.version.oid} ${path}\0`);
  digest = createHash('sha256').update(lines.join('')).digest('hex');
  digests.set(entries, digest);
  return digest;
}
