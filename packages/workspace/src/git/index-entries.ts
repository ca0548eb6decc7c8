import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors.js';
import { repositoriesAround } from '../listing/git.js';
import { askQuietly } from './ask.js';

/** By real path: the blob, and the time and size that the file had when it held it. */
export type IndexEntries = ReadonlyMap<string, { oid: string; stamp: string }>;

const ENTRY = /\d+ (\w+) 0\t([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+)/g;

/** What the indexes of the repositories around these real paths hold. */
export async function indexEntriesAround(paths: readonly string[]): Promise<IndexEntries> {
  const entries = new Map<string, { oid: string; stamp: string }>();
  for (const repository of repositoriesAround(paths)) {
    // To have git compare the files would run the filters that the repository's config names.
    const listing = (await askQuietly(repository, ['ls-files', '-z', '--stage', '--debug'])) ?? '';
    for (const [, oid = '', path = '', seconds = '', nanoseconds = '', size] of listing.matchAll(ENTRY))
      entries.set(join(repository.top, path), { oid, stamp: `${seconds}${nanoseconds.padStart(9, '0')} ${size}` });
  }
  return entries;
}

/** Whether a file with this blob id is as an index has it. Its stamp tells where git converts it, as to CRLF. */
export function isAsIndexed(entries: IndexEntries, file: string, oid: string): boolean {
  const entry = entries.get(file);
  if (!entry || entry.oid === oid) return entry !== undefined;
  const stats = attempt(() => lstatSync(file, { bigint: true }));
  return entry.stamp === `${stats?.mtimeNs} ${stats?.size}`;
}
