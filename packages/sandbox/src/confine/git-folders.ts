import { dirname, join, resolve } from 'node:path';
import { isInside } from '@epiphany/protocol';
import { entriesIn, readSmall, realPath, tryLstat } from '@epiphany/workspace';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_SEARCHED_FOLDERS = 500;

/** A command may have written these files, so no link is followed. */
export const readSmallFile = (path: string): string =>
  tryLstat(path)?.isFile() ? (readSmall(path, MAX_FILE_BYTES)?.toString() ?? '') : '';

/** A checkout's `.git`, the folder that it points to if it is a file, and the one that its worktrees share. */
function ownGitPaths(checkout: string): string[] {
  const dotGit = realPath(join(checkout, '.git'));
  if (!tryLstat(dotGit)) return [];
  const pointer = /^gitdir: (.+)/.exec(readSmallFile(dotGit))?.[1];
  if (!pointer) return [dotGit];
  const gitDir = realPath(resolve(checkout, pointer));
  const common = readSmallFile(join(gitDir, 'commondir')).trim();
  return common ? [dotGit, gitDir, realPath(resolve(gitDir, common))] : [dotGit, gitDir];
}

function submodulesOf(checkout: string): string[] {
  return readSmallFile(join(checkout, '.gitmodules'))
    .split('\n')
    .flatMap((line) => /^path\s*=\s*"?([^"]+)/i.exec(line.trim())?.[1] ?? [])
    .map((path) => realPath(resolve(checkout, path)))
    .filter((path) => isInside(checkout, path));
}

/** What git keeps for the repositories at and above `root`, and for their submodules. Runs no git: this is per command. */
export function gitPathsOf(root: string): string[] {
  const checkouts = new Set([root]);
  for (let folder = dirname(root); folder !== '/'; folder = dirname(folder)) {
    if (tryLstat(join(folder, '.git'))) checkouts.add(folder);
  }
  // Iteration also visits what it adds, which finds nested submodules.
  for (const checkout of checkouts) {
    for (const submodule of submodulesOf(checkout)) {
      if (isInside(root, submodule) || isInside(submodule, root)) checkouts.add(submodule);
    }
  }
  return [...checkouts].flatMap(ownGitPaths);
}

/** The `.git` of each clone in the folders nearest the root, for a sandbox that must name beforehand all that it guards. */
export function nestedGitPaths(root: string): string[] {
  const folders = [root];
  const found: string[] = [];
  for (const folder of folders) {
    for (const entry of entriesIn(folder)) {
      const isSearched = entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name);
      if (entry.name === '.git' && folder !== root) found.push(...ownGitPaths(folder));
      else if (isSearched && folders.length < MAX_SEARCHED_FOLDERS) folders.push(join(folder, entry.name));
    }
  }
  return found;
}
