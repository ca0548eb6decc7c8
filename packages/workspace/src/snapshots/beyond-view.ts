import { dirname } from 'node:path';
import { relativeInside, treeAbove } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { changedFolder } from './changes.js';
import type { FileDelta } from './file-delta.js';
import { isByProduct } from './small-tree.js';
import type { Observation } from './snapshots.js';

const MAX_OUTSIDE = 200;
const UNKNOWN = { mode: '100644', oid: 'unknown' };

/** Deltas for the real paths that a command is known to have written, where an observation did not look. */
export function writesBeyondView(root: string, { deltas, trees }: Observation, written: Iterable<string>): FileDelta[] {
  const [seen, unkept] = [new Set(deltas.map(({ path }) => path)), new Set(trees)];
  const hosts = new Set([...seen].map((path) => dirname(path)));
  const folders = new Set<string>();
  const outside: FileDelta[] = [];
  for (const file of written) {
    const path = relativeInside(root, file);
    if (seen.has(path ?? file) || isByProduct(file)) continue;
    const tree = treeAbove(unkept, path ?? '');
    // What is gone without having been seen may be a mere draft, as of `sed -i`, of a file that was.
    const isDraft = !tryLstat(file) && hosts.has(dirname(path ?? file));
    if (tree && !isDraft) folders.add(`${tree}/`);
    else if (path === undefined && outside.length < MAX_OUTSIDE && tryLstat(file)) {
      const unrestorable = 'it was written outside the project, where snapshots do not reach';
      outside.push({ path: file, outside: true, before: UNKNOWN, after: { ...UNKNOWN, oid: 'written' }, unrestorable });
    }
  }
  return [...[...folders].filter((path) => !seen.has(path)).map(changedFolder), ...outside];
}
