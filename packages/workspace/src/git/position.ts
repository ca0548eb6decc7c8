import { join } from 'node:path';
import { type Repository, readSetting } from '../listing/git.js';
import { tryLstat } from '../stamp.js';
import { askQuietly } from './ask.js';

/** Where a repository stands, as plain JSON. */
export interface GitPosition {
  /** Null if the head is detached. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
  /** The latest first. */
  stashes: string[];
  /** A merge, a rebase or the like that has stopped halfway. */
  operation?: string | undefined;
  /** The size of the head's reflog, from which on later moves can be read. */
  logged: number;
}

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

const linesOf = (text: string | undefined): string[] => text?.split('\n').filter(Boolean) ?? [];

/** Git is asked only for what is not in a plain file, so that as a rule a command spawns nothing more. */
export async function positionOf(repository: Repository): Promise<GitPosition> {
  const { gitDir, commonDir } = repository;
  const ask = async (...args: string[]): Promise<string | undefined> => (await askQuietly(repository, args))?.trim();
  const isTable = tryLstat(join(commonDir, 'reftable')) !== undefined;
  const head = isTable
    ? `ref: ${(await ask('symbolic-ref', '-q', 'HEAD')) ?? 'HEAD'}`
    : (readSetting(join(gitDir, 'HEAD'))?.trim() ?? '');
  const ref = /^ref: (.+)/.exec(head)?.[1];
  const loose = ref ? readSetting(join(commonDir, ref))?.trim() : head;
  const stashes = isTable
    ? linesOf(await ask('rev-list', '--walk-reflogs', 'refs/stash'))
    : linesOf(readSetting(join(commonDir, 'logs/refs/stash')))
        .map((line) => line.split(' ')[1] ?? '')
        .reverse();
  return {
    branch: ref?.startsWith('refs/heads/') ? ref.slice('refs/heads/'.length) : null,
    commit: loose ?? (await ask('rev-parse', '-q', '--verify', 'HEAD')) ?? null,
    stashes,
    operation: Object.entries(OPERATIONS).find(([name]) => tryLstat(join(gitDir, name)))?.[1],
    logged: tryLstat(join(gitDir, 'logs/HEAD'))?.size ?? 0,
  };
}

export async function departure(repository: Repository, then: GitPosition): Promise<string | undefined> {
  const { branch, commit, operation } = await positionOf(repository);
  if (operation && operation !== then.operation) return `Git is in the middle of a ${operation}.`;
  if (branch === then.branch || !then.branch || !then.commit || !commit) return undefined;
  // Work that was committed on the old branch meanwhile belongs to its line too.
  const tip = (await askQuietly(repository, ['rev-parse', '-q', '--verify', `refs/heads/${then.branch}`]))?.trim();
  if (!tip || (await askQuietly(repository, ['merge-base', tip, commit]))?.trim() === tip) return undefined;
  return `Git has gone from the branch ${then.branch} to ${branch ?? commit.slice(0, 8)}.`;
}

export const samePosition = (a: GitPosition, b: GitPosition): boolean =>
  a.branch === b.branch &&
  a.commit === b.commit &&
  a.operation === b.operation &&
  String(a.stashes) === String(b.stashes);
