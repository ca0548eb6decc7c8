import { dirname, relative, resolve } from 'node:path';
import { shellWord } from '@epiphany/protocol';
import { askQuietly } from '../git/ask.js';
import { indexEntriesAround, isAsIndexed } from '../git/index-entries.js';
import { repositoriesAround, type Repository } from '../listing/git.js';
import type { FileDelta } from './file-delta.js';

const MAX_NAMED = 20;

/** The files in which an index differs from its head, by absolute path. */
async function stagedIn(repository: Repository): Promise<string[]> {
  const args = ['diff', '--cached', '--name-only', '-z', '--no-renames', '--no-relative', '--ignore-submodules=all'];
  const names = (await askQuietly(repository, args))?.split('\0').slice(0, -1) ?? [];
  return names.map((name) => resolve(repository.top, name));
}

/**
 * For people in `cwd`: which of the changes that a restore takes back stay staged, since it writes no index, and so
 * would be in their next commit. A staged version that none of the `undone` deltas made is the user's own.
 */
export async function leftStaged(
  { root, cwd }: { root: string; cwd: string },
  restore: readonly FileDelta[],
  undone: readonly FileDelta[],
): Promise<string[]> {
  const restoring = new Map(restore.map((delta) => [resolve(root, delta.path), delta]));
  const folders = new Set([...restoring.keys()].map((file) => dirname(file)));
  const made = new Set(undone.map(({ path, after }) => `${after?.oid} ${resolve(root, path)}`));
  const lines: string[] = [];
  for (const repository of repositoriesAround(folders)) {
    const { top } = repository;
    const staged = (await stagedIn(repository)).filter((file) => restoring.has(file));
    const entries = await indexEntriesAround(staged.slice(0, 1));
    const names = staged.flatMap((file) => {
      const [oid, delta] = [entries.get(file)?.oid, restoring.get(file)];
      const isUndone = made.has(`${oid} ${file}`) || (delta?.before && isAsIndexed(entries, file, delta.before.oid));
      return isUndone && oid !== delta?.after?.oid ? shellWord(relative(top, file)) : [];
    });
    if (names.length === 0) continue;
    const git = top === cwd ? 'git' : `git -C ${shellWord(relative(cwd, top))}`;
    lines.push(
      names.length > MAX_NAMED
        ? `Changes to ${names.length} of these files stay staged. \`${git} reset\` unstages them, and all else.`
        : `Changes to ${names.join(', ')} stay staged. \`${git} reset -- ${names.join(' ')}\` unstages them.`,
    );
  }
  return lines;
}
