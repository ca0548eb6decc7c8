import { createHash } from 'node:crypto';
import type { Entries } from './entries.js';
import { LINK_MODE } from './file-delta.js';
import type { Entry } from './read-file.js';

const digests = new WeakMap<Entries, string>();

/** Like git, the digest counts no permission but the owner's right to execute. */
function kindOf({ version, stamp }: Entry): string {
  if (version.mode === LINK_MODE) return 'link';
  return stamp.mode & 0o100 ? 'program' : 'file';
}

/** One hash of the listed files. It costs by the size of the tree, so it is made only for whoever asks. */
export function digestOf(entries: Entries): string {
  let digest = digests.get(entries);
  if (digest !== undefined) return digest;
  // Saving the map must not outdate the checks that it records.
  const counted = [...entries].filter(([path, { ignored }]) => !ignored && !path.startsWith('.epiphany/'));
  const lines = counted
    .sort((a, b) => (a[0] < b[0] ? -1 : 1))
    .map(([path, entry]) => `${kindOf(entry)} ${entry.version.oid} ${path}\0`);
  digest = createHash('sha256').update(lines.join('')).digest('hex');
  digests.set(entries, digest);
  return digest;
}
