import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../errors.js';
import { readSetting, repositoryAt } from '../listing/git.js';
import { addRules, isIgnored } from '../listing/ignore-rules.js';
import { isTooBroad } from '../listing/scan.js';
import { destinationOf, selfAndParents } from '../paths.js';
import { tryLstat } from '../stamp.js';

export interface Project {
  /** The top of the worktree, as a real path. */
  root: string;
  /** The folder that all of a repository's worktrees belong to. Elsewhere, `root`. */
  main: string;
}

/** A `.epiphany` with threads in it is a home, and one with only the sandbox's claims is a placeholder. */
function isMarked(folder: string): boolean {
  const marker = join(folder, '.epiphany');
  const names = tryLstat(marker)?.isDirectory() ? attempt(() => readdirSync(marker)) : undefined;
  if (!names || names.includes('sessions')) return false;
  return names.length === 0 || !names.every((name) => name.startsWith('.sandbox-'));
}

/** Whoever opens a folder that its repository ignores means to work in it, so it stands alone. */
function isIgnoredIn(top: string, commonDir: string, folder: string): boolean {
  if (folder === top) return false;
  let rules = addRules(undefined, top, readSetting(join(commonDir, 'info', 'exclude')));
  for (const above of selfAndParents(dirname(folder)).reverse())
    if (above.length >= top.length) rules = addRules(rules, above, readSetting(join(above, '.gitignore')));
  return isIgnored(rules, `${folder}/`);
}

/**
 * The project that a folder is in: a git repository, or else a folder with `.epiphany/`, or else the folder itself.
 * The search never reaches the home folder, so a repository of dotfiles does not swallow what lies below it.
 */
export function findProject(cwd: string): Project {
  const real = destinationOf(resolve(cwd)) ?? resolve(cwd);
  const all = selfAndParents(real);
  const candidates = all.slice(0, all.findIndex(isTooBroad));
  for (const root of candidates) {
    const commonDir = repositoryAt(root)?.commonDir;
    if (commonDir && isIgnoredIn(root, commonDir, real)) break;
    if (commonDir) {
      const shared = destinationOf(commonDir) ?? commonDir;
      return { root, main: basename(shared) === '.git' ? dirname(shared) : shared };
    }
  }
  const root = candidates.find((folder) => isMarked(folder) && !repositoryAt(folder)) ?? real;
  return { root, main: root };
}
