// Of what git ignores, a worker's own files must land, and what its builds and tests left behind must not.

import { isAbsolute, join } from 'node:path';
import type { RolloutRecord } from '@epiphany/protocol';
import { type DeclaredWrites, declaredWrites } from '@epiphany/sandbox';
import { changeOf, type FileDelta, type FileVersion, isByProduct, isFolderDelta } from '@epiphany/workspace';

const DEPENDENCIES = /(^|\/)(node_modules|\.?venv|site-packages)\//;
const SCRATCH = /\.(log|out|err|pid|tmp|bak|orig)$/;

/** What a worker's calls say of the files in its copy. */
export interface Intent {
  /** Each file that a call was seen to change, as it was before the first. */
  before: Map<string, FileVersion | null>;
  /** Those that an edit tool wrote. */
  edited: Set<string>;
  /** Whether a command's own text makes this change. */
  isDeclared: (delta: FileDelta) => boolean;
}

export async function intentOf(top: string, records: readonly RolloutRecord[]): Promise<Intent> {
  const [before, edited, declared] = [new Map<string, FileVersion | null>(), new Set<string>(), [] as DeclaredWrites[]];
  for (const { type, payload } of records) {
    if (type === 'item' && payload.type === 'commandExecution')
      declared.push(await declaredWrites(payload.command, payload.cwd));
    if (type !== 'file_changes') continue;
    for (const delta of payload.changes) {
      if (isAbsolute(delta.path) || isFolderDelta(delta) || delta.unrestorable) continue;
      if (!before.has(delta.path)) before.set(delta.path, delta.before);
      if (payload.edit) edited.add(delta.path);
    }
  }
  // A formatter claims all that is in its folder, and so whatever a build has changed there.
  const isDeclared = (delta: FileDelta): boolean =>
    declared.some((writes) =>
      writes.covers(join(top, delta.path), changeOf(delta), { exactly: changeOf(delta) === 'modified' }),
    );
  return { before, edited, isDeclared };
}

/** Installed or scratch files, which nobody misses. */
export const isLeftOver = (path: string): boolean => isByProduct(path) || DEPENDENCIES.test(path) || SCRATCH.test(path);

/** The changes that are the worker's work. */
export async function meantAmong(
  all: readonly FileDelta[],
  { edited, isDeclared }: Intent,
  namesCopy: (version: FileVersion) => Promise<boolean | undefined>,
): Promise<FileDelta[]> {
  const isPlain = (delta: FileDelta): boolean => {
    const { path, before, after, ignored } = delta;
    if (edited.has(path)) return true;
    // Not every folder has an ignore file.
    const isGenerated = after && (isByProduct(path) || (!before && DEPENDENCIES.test(path) && !isDeclared(delta)));
    return !ignored && !isGenerated;
  };
  const meant = new Set(all.filter(isPlain));
  const removed = new Set([...meant].flatMap(({ before, after }) => (before && !after ? before.oid : [])));
  for (const delta of all) {
    const { path, before, after } = delta;
    if (!after || meant.has(delta)) continue;
    const isMoved = !before && removed.has(after.oid);
    if (isMoved || (!isLeftOver(path) && isDeclared(delta) && !(await namesCopy(after)))) meant.add(delta);
  }
  // To clean its copy deletes no ignored file of the user's, but to move one does.
  const added = new Set([...meant].flatMap(({ before, after }) => (after && !before ? after.oid : [])));
  const isMovedAway = (delta: FileDelta): boolean =>
    !delta.after && delta.before !== null && added.has(delta.before.oid) && isDeclared(delta);
  return all.filter((delta) => meant.has(delta) || isMovedAway(delta));
}
