// A name that is not UTF-8 has no path as a string. Such a file is not kept, but what happens to it is told.
import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync } from 'node:fs';
import { attempt } from '../errors.js';
import { type FileDelta, type FileVersion, sameVersion } from './file-delta.js';
import { oidOf } from './object-store.js';

const MISNAMED_MODE = '0';
const MAX_FILES = 20_000;
const FAULT = 'its name is not UTF-8';

export const isMisnamed = ({ before, after }: FileDelta): boolean => (before ?? after)?.mode === MISNAMED_MODE;

/** The folders, each empty or ending in `/`, in which these paths have a name that may not be UTF-8. */
export const hostsOfMisnamed = (paths: readonly string[]): string[] => [
  ...new Set(
    paths
      .filter((path) => path.includes('\uFFFD'))
      .map((path) => path.slice(0, path.lastIndexOf('/', path.indexOf('\uFFFD')) + 1)),
  ),
];

/** The files at or below such names, by their paths with U+FFFD for the stray bytes. Names that then agree count as one. */
export function misnamedIn(root: string, hosts: readonly string[]): Map<string, FileVersion> {
  const entriesOf = (folder: Buffer): Buffer[] =>
    (attempt(() => readdirSync(folder, 'buffer')) ?? []).map((name) => Buffer.concat([folder, name]));
  const queue = hosts.flatMap((host) => entriesOf(Buffer.from(`${root}/${host}`))).filter((file) => !isUtf8(file));
  const found = new Map<string, FileVersion>();
  for (const file of queue) {
    const stats = attempt(() => lstatSync(file));
    if (stats?.isDirectory()) {
      if (queue.length < MAX_FILES)
        for (const inner of entriesOf(Buffer.concat([file, Buffer.from('/')]))) queue.push(inner);
    } else if (stats) {
      const path = file.toString().slice(root.length + 1);
      const stamp = [found.get(path)?.oid, file.toString('hex'), stats.ino, stats.size, stats.mode, stats.mtimeMs];
      found.set(path, { oid: oidOf(Buffer.from(stamp.join(' '))), mode: MISNAMED_MODE });
    }
  }
  return found;
}

export function misnamedChanges(
  old: ReadonlyMap<string, FileVersion>,
  now: ReadonlyMap<string, FileVersion>,
): FileDelta[] {
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((path) => {
    const [before, after] = [old.get(path) ?? null, now.get(path) ?? null];
    if (sameVersion(before, after)) return [];
    const why = after ? { unrestorable: `it was ${before ? 'changed' : 'made'}, and ${FAULT}` } : { unkept: FAULT };
    return { path, before, after, ...why };
  });
}
