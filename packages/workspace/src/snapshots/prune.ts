import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../errors.js';
import { Pace } from '../pace.js';
import { tryLstat } from '../stamp.js';
import { HASH_CACHE } from './hash-cache.js';
import { DAY_MS, pathsIn, RETENTION_DAYS } from './object-store.js';
import { listSetAside, pruneSetAside } from './set-aside.js';

/** An object's mtime may lag its last use by two days. */
const EXPIRY_MS = (RETENTION_DAYS + 2) * DAY_MS;

const ageOf = (file: string): number => Date.now() - (tryLstat(file)?.mtimeMs ?? 0);

/** Looks at a store at most once a day. What cannot be deleted now waits for the next time. */
export async function pruneStore(folder: string): Promise<void> {
  const marker = join(folder, 'pruned');
  if (!tryLstat(join(folder, 'objects')) || Math.abs(ageOf(marker)) < DAY_MS) return;
  const pace = new Pace();
  for (const fanOut of pathsIn(join(folder, 'objects'))) {
    for (const object of pathsIn(fanOut)) {
      if (pace.due) await pace.rest();
      if (ageOf(object) > EXPIRY_MS) attempt(() => removeUnlessRetained(object, join(folder, 'tmp', randomUUID())));
    }
  }
  for (const draft of pathsIn(join(folder, 'tmp'))) if (ageOf(draft) > DAY_MS) attempt(() => rmSync(draft));
  if (ageOf(join(folder, HASH_CACHE)) > EXPIRY_MS) attempt(() => rmSync(join(folder, HASH_CACHE)));
  pruneSetAside(folder);
  attempt(() => writeFileSync(marker, new Date().toISOString(), { mode: 0o600 }));
}

/** Another process may retain the object at any moment. Once it is aside, that one has either marked it or missed it. */
function removeUnlessRetained(object: string, aside: string): void {
  renameSync(object, aside);
  if (ageOf(aside) > EXPIRY_MS) rmSync(aside);
  else renameSync(aside, object);
}

/**
 * Brings the earlier versions in a store under a cap, the oldest first. What is `needed` or was set aside neither
 * counts nor goes. Returns how many bytes went.
 */
export async function trimStore(folder: string, maxBytes: number, needed: ReadonlySet<string>): Promise<number> {
  const aside = new Set(listSetAside(folder).map(({ version }) => version.oid));
  const earlier: { file: string; size: number; mtimeMs: number }[] = [];
  for (const fanOut of pathsIn(join(folder, 'objects'))) {
    await Pace.each(pathsIn(fanOut), (file) => {
      const oid = basename(fanOut) + basename(file);
      const stats = needed.has(oid) || aside.has(oid) ? undefined : tryLstat(file);
      if (stats) earlier.push({ file, size: stats.size, mtimeMs: stats.mtimeMs });
    });
  }
  let room = maxBytes;
  const surplus = earlier.sort((a, b) => b.mtimeMs - a.mtimeMs).filter(({ size }) => (room -= size) < 0);
  await Pace.each(surplus, ({ file }) => attempt(() => rmSync(file)));
  // Every process then forgets which objects it knew to be there.
  if (surplus.length > 0) attempt(() => utimesSync(join(folder, 'objects'), new Date(), new Date()));
  return surplus.reduce((sum, { size }) => sum + size, 0);
}
