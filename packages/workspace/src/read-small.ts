import { readFileSync } from 'node:fs';
import { attempt } from './errors.js';
import { tryStat } from './stamp.js';

/** The bytes of a regular file that can be read and is no larger than this. A pipe or a huge file cannot stall it. */
export function readSmall(path: string, maxBytes: number): Buffer | undefined {
  const stats = tryStat(path);
  return stats?.isFile() && stats.size <= maxBytes ? attempt(() => readFileSync(path)) : undefined;
}
