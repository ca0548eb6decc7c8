import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, type Repository } from '@epiphany/workspace';

const OF_WORKTREE = /^(HEAD|index|sharedindex\..*)$/;
const OF_REPOSITORY = /^(refs|packed-refs|reftable|shallow|info)$/;

/**
 * Gives a copy a repository of its own, with the original's refs and index. It borrows the original's objects,
 * which git then only reads, so nothing done in the copy can write to the user's `.git`.
 */
export function borrowRepository({ gitDir, commonDir }: Repository, top: string): void {
  const own = join(top, '.git');
  for (const folder of ['objects/info', 'refs']) mkdirSync(join(own, folder), { recursive: true });
  const bring = (folder: string, names: RegExp): void => {
    // Git trusts an index only for files that are older than it.
    const options = { recursive: true, dereference: true, preserveTimestamps: true };
    for (const name of readdirSync(folder)) if (names.test(name)) cpSync(join(folder, name), join(own, name), options);
  };
  bring(commonDir, OF_REPOSITORY);
  bring(gitDir, OF_WORKTREE);
  writeFileSync(join(own, 'objects/info/alternates'), `${join(commonDir, 'objects')}\n`);
  const config = attempt(() => readFileSync(join(commonDir, 'config'), 'utf8')) ?? '';
  // A submodule's config names its worktree, which would lead git back to the user's files.
  writeFileSync(join(own, 'config'), `${config.replace(/^\s*worktree\s*=.*$/gim, '')}\n[core]\n\tbare = false\n`);
  if (!existsSync(join(own, 'HEAD'))) throw new Error(`${gitDir} has no HEAD`);
}
