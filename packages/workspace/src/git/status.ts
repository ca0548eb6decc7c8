import { askGit, repositoryAt } from '../listing/git.js';
import { positionOf } from './position.js';

export interface GitStatus {
  /** Null if the head is detached. */
  branch: string | null;
  /** A merge, a rebase or the like that has stopped halfway. */
  operation?: string | undefined;
  /** Undefined if git took too long to say. */
  dirty?: boolean | undefined;
}

const TIMEOUT_MS = 1000;

/** Of the worktree with this top, if it is one. */
export async function gitStatus(top: string): Promise<GitStatus | undefined> {
  const repository = repositoryAt(top);
  if (!repository) return undefined;
  const limits = { maxFiles: 200_000, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const ask = (...args: string[]): Promise<string> => askGit(repository, top, args, limits);
  const isDirty = async (): Promise<boolean | undefined> => {
    // To compare a file, git would run the filters that the config names.
    const keys = (await ask('config', '--list', '--name-only', '-z'))
      .split('\0')
      .filter((key) => key.startsWith('filter.'));
    if (keys.some((key) => key.includes('='))) return undefined;
    const off = keys.flatMap((key) => ['-c', `${key}=`]);
    return (await ask(...off, 'status', '--porcelain', '--no-renames', '--ignore-submodules=all')) !== '';
  };
  const [{ branch, operation }, dirty] = await Promise.all([positionOf(repository), isDirty().catch(() => undefined)]);
  return { branch, operation, dirty };
}
