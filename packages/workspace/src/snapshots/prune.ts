import { randomUUID } from 'node:crypto';
import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors.js';
import { Pace } from '../pace.js';
import { tryLstat } from '../stamp.js';
import { HASH_CACHE } from './hash-cache.js';
import { DAY_MS } from './object-store.js';

export const RETENTION_DAYS = 30;
/** An object's mtime may lag its last use by two days. */
const EXPIRY_MS = (RETENTION_DAYS + 2) * DAY_MS;

const ageOf = (file: string): number => Date.now() - (tryLstat(file)?.mtimeMs ?? 0);

export const pathsIn = (folder: string): string[] =>
  (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));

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
  attempt(() => writeFileSync(marker, new Date().toISOString(), { mode: 0o600 }));
}

/** Another process may retain the object at any moment. Once it is aside, that one has either marked it or missed it. */
function removeUnlessRetained(object: string, aside: string): void {
  renameSync(object, aside);
  if (ageOf(aside) > EXPIRY_MS) rmSync(aside);
  else renameSync(aside, object);
}
