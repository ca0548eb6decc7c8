import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isInside, type SandboxPolicy } from '@epiphany/protocol';
import { realPath, tryLstat } from '@epiphany/workspace';
import { inRealFolder } from '../paths.js';
import { gitPathsOf, nestedGitPaths } from './git-folders.js';

/** Real paths. Of the `writable` and `readOnly` paths that hold a file, the deepest decides. */
export interface WriteRules {
  writable: string[];
  /** These need not exist: then they cannot be created. */
  readOnly: string[];
  /** The guarded names in each root, with no link followed. Their real paths are read-only. */
  reserved: string[];
  /** The roots that the user added, less any that a command could have led elsewhere with a link. */
  added: string[];
  /** Those of them that lie in a `.git` or `.epiphany`, which is theirs to open. */
  granted: string[];
}

/** What these hold is later run, or trusted, outside the sandbox. */
const GUARDED_NAMES = ['.git', '.epiphany'];

const guardedIn = (root: string): string[] => GUARDED_NAMES.map((name) => join(root, name));

export function writeRules(policy: SandboxPolicy, workspace: string, protectedPaths: string[]): WriteRules {
  if (policy.type !== 'workspaceWrite') return { writable: [], readOnly: [], reserved: [], added: [], granted: [] };
  const named = [workspace, ...policy.writableRoots].map((root) => resolve(workspace, root));
  const outermost = named.filter((root) => !named.some((other) => other !== root && isInside(other, root)));
  // A command could replace a root that lies inside another with a link to anywhere, so such a link adds nothing.
  const isDirect = (root: string): boolean =>
    outermost.some((outer) => isInside(outer, root) && realPath(root) === join(realPath(outer), relative(outer, root)));
  const fixed = protectedPaths.map((path) => realPath(path));
  const roots = [...new Set(named.filter(isDirect).map((root) => realPath(root)))].filter(
    (root) => tryLstat(root) && !fixed.some((path) => isInside(path, root)),
  );

  const folders = roots.filter((root) => tryLstat(root)?.isDirectory());
  const guarded = folders.flatMap((root) => [...guardedIn(root), ...gitPathsOf(root)]).map((path) => realPath(path));
  const added = roots.filter((root) => root !== realPath(workspace));
  const granted = added.filter((root) => /\/\.git(\/|$)/.test(root) || guarded.some((path) => isInside(path, root)));
  const isGuarded = (path: string): boolean => !granted.some((root) => isInside(root, path));
  const readOnly = [...new Set([...guarded.filter(isGuarded), ...fixed])];
  return {
    writable: roots.filter((root) => granted.includes(root) || !readOnly.some((path) => isInside(path, root))),
    readOnly,
    reserved: folders.flatMap(guardedIn).filter(isGuarded),
    added,
    granted,
  };
}

/**
 * Whether the policy lets a path be created, changed or removed: the rule that the sandbox enforces, for writes that
 * are made without a command. A command's temporary folder is private, so the real one does not count as writable.
 */
export function canWrite(
  policy: SandboxPolicy,
  workspace: string,
  absolutePath: string,
  protectedPaths: string[] = [],
): boolean {
  if (policy.type === 'dangerFullAccess') return true;
  if (!isAbsolute(absolutePath) || absolutePath.includes('\0')) return false;
  const { writable, readOnly, granted } = writeRules(policy, workspace, protectedPaths);
  const allows = (path: string): boolean => {
    const opened = granted.filter((root) => isInside(root, path));
    // Some file systems ignore case, even in a name that does not exist yet.
    const closes = (guarded: string): boolean =>
      isInside(guarded.toLowerCase(), path.toLowerCase()) && !opened.some((root) => isInside(guarded, root));
    const isInRoot = (root: string): boolean =>
      isInside(root, path) && !/(^|\/)\.git(\/|$)/i.test(relative(root, path));
    return writable.some(isInRoot) && !readOnly.some(closes);
  };
  // If the path is a link, a write changes its target and a removal changes the link.
  return allows(realPath(absolutePath)) && allows(inRealFolder(absolutePath));
}

/** The folders between a writable root and a read-only path. Renaming one would free that path for a replacement. */
export function foldersToPin({ writable, readOnly }: Pick<WriteRules, 'writable' | 'readOnly'>): string[] {
  const pinned = new Set<string>();
  for (const path of readOnly) {
    for (let folder = dirname(path); folder !== '/'; folder = dirname(folder)) {
      if (!writable.some((root) => isInside(root, folder))) break;
      if (!writable.includes(folder) && !readOnly.some((other) => isInside(other, folder))) pinned.add(folder);
    }
  }
  return [...pinned];
}

/** The git paths of the clones in the writable roots, but for those that the user has opened. */
export const nestedClones = ({ writable, granted }: WriteRules): string[] =>
  writable.flatMap(nestedGitPaths).filter((path) => !granted.some((root) => isInside(root, path)));
