import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { SandboxPolicy } from '@epiphany/protocol';
import { entryAt, isInside, realPath } from '../paths.js';
import { gitPathsOf } from './git-folders.js';

/** Real paths. A write is allowed inside a `writable` folder, unless it is also inside a `readOnly` path. */
export interface WriteRules {
  writable: string[];
  /** These need not exist: then they cannot be created. */
  readOnly: string[];
}

/** What these hold is later run, or trusted, outside the sandbox. */
const GUARDED_NAMES = ['.git', '.epiphany'];

export function writeRules(policy: SandboxPolicy, workspace: string, protectedPaths: string[]): WriteRules {
  if (policy.type !== 'workspaceWrite') return { writable: [], readOnly: [] };
  const named = [workspace, ...policy.writableRoots].map((root) => resolve(workspace, root));
  const outermost = named.filter((root) => !named.some((other) => other !== root && isInside(other, root)));
  const realOutermost = outermost.map((root) => realPath(root));
  // A command could replace a root that lies inside another with a link to anywhere, so such a link adds nothing.
  const roots = [...new Set(named.map((root) => realPath(root)))].filter(
    (root) => entryAt(root) && realOutermost.some((outer) => isInside(outer, root)),
  );

  const guarded = roots
    .filter((root) => entryAt(root)?.isDirectory())
    .flatMap((root) => [...GUARDED_NAMES.map((name) => join(root, name)), ...gitPathsOf(root)]);
  const readOnly = [...new Set([...guarded, ...protectedPaths].map((path) => realPath(path)))];
  return { writable: roots.filter((root) => !readOnly.some((path) => isInside(path, root))), readOnly };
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
  const { writable, readOnly } = writeRules(policy, workspace, protectedPaths);
  // Some file systems ignore case, even in a name that does not exist yet.
  const allows = (path: string): boolean =>
    writable.some((root) => isInside(root, path) && !/(^|\/)\.git(\/|$)/i.test(relative(root, path))) &&
    !readOnly.some((guarded) => isInside(guarded.toLowerCase(), path.toLowerCase()));
  // If the path is a link, a write changes its target and a removal changes the link.
  return allows(realPath(absolutePath)) && allows(join(realPath(dirname(absolutePath)), basename(absolutePath)));
}

/** The folders between a writable root and a read-only path. Renaming one would free that path for a replacement. */
export function foldersToPin({ writable, readOnly }: WriteRules): string[] {
  const pinned = new Set<string>();
  for (const path of readOnly) {
    for (let folder = dirname(path); folder !== '/'; folder = dirname(folder)) {
      if (!writable.some((root) => isInside(root, folder))) break;
      if (!writable.includes(folder) && !readOnly.some((other) => isInside(other, folder))) pinned.add(folder);
    }
  }
  return [...pinned];
}
