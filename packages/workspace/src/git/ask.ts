import { askGit, type Repository } from '../listing/git.js';

/** Undefined if git is missing, or has no answer. */
export const askQuietly = (repository: Repository, args: string[]): Promise<string | undefined> =>
  askGit(repository, repository.top, args, { maxFiles: 200_000 }).catch(() => undefined);
