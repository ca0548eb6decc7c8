import { relative, resolve } from 'node:path';
import { type GitMove, moveBetween, writtenBy } from '../git/moves.js';
import { type GitPosition, positionOf, samePosition } from '../git/position.js';
import { refsOf } from '../git/refs.js';
import { type Repository, repositoryAt } from '../listing/git.js';
import { relativeInside } from '../paths.js';
import type { FileDelta } from './file-delta.js';

const MOVED_BY_GIT = 'git moved it';

export type Positions = Map<string, { repository: Repository; position: GitPosition; refs: Map<string, string> }>;

/** By each repository's top. */
export async function positionsOf(repositories: readonly Repository[]): Promise<Positions> {
  const found = repositories.map(
    async (repository) =>
      [repository.top, { repository, position: await positionOf(repository), refs: await refsOf(repository) }] as const,
  );
  return new Map(await Promise.all(found));
}

/** What git did between two moments, and the deltas with those marked that were git's doing. */
export async function withGitMoves(
  root: string,
  deltas: FileDelta[],
  before: Positions,
  after: Positions,
): Promise<{ deltas: FileDelta[]; git: GitMove[] }> {
  const git: GitMove[] = [];
  let marked = deltas;
  for (const [top, { repository, position, refs }] of after) {
    const from = before.get(top)?.position;
    const deleted = [...(before.get(top)?.refs ?? [])].flatMap(([ref, oid]) => (refs.has(ref) ? [] : { ref, oid }));
    if (!from || (samePosition(from, position) && deleted.length === 0)) continue;
    const move = await moveBetween(repository, from, position);
    git.push({ top: relative(root, top), ...move, ...(deleted.length > 0 && { deleted }) });
    if (!samePosition(from, position)) marked = await markMoved(root, marked, repository, move, MOVED_BY_GIT);
  }
  return { deltas: marked, git };
}

async function markMoved(
  root: string,
  deltas: FileDelta[],
  repository: Repository,
  move: Omit<GitMove, 'top'>,
  unrestorable: string,
): Promise<FileDelta[]> {
  if (deltas.length === 0) return deltas;
  const wrote = await writtenBy(repository, move);
  return deltas.map((delta) => {
    const path = relativeInside(repository.top, resolve(root, delta.path));
    return path !== undefined && wrote(path) ? { ...delta, unrestorable } : delta;
  });
}

/**
 * Marks the deltas that were made on another branch, in files that differ on this one. Taking those back would write
 * one branch's files onto another.
 */
export async function markSwitched(root: string, deltas: FileDelta[], then: GitPosition): Promise<FileDelta[]> {
  const repository = repositoryAt(root);
  const now = repository && (await positionOf(repository));
  if (!repository || !now || (now.branch !== null && now.branch === then.branch) || now.commit === then.commit)
    return deltas;
  const move = await moveBetween(
    repository,
    { ...now, branch: then.branch, commit: then.commit, logged: then.logged },
    now,
  );
  const reason = `it was changed on ${then.branch ?? 'another commit'}, and git has switched away from there since`;
  return markMoved(root, deltas, repository, move, reason);
}
