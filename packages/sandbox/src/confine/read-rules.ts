import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { isInside, type SandboxPolicy } from '@epiphany/protocol';
import { entriesIn, realPath } from '@epiphany/workspace';
import { credentialStores } from './credential-stores.js';
import { writeRules } from './write-rules.js';

/** Absolute paths. Of those that hold a file, the deepest decides, and at one path `readablePaths` does. */
export interface Hiding {
  /** Cannot be read in the sandbox, besides the usual credential stores. */
  hiddenPaths?: string[];
  /** Can be read after all. */
  readablePaths?: string[];
}

/** Real paths, which exist. */
export interface ReadRules {
  hidden: string[];
  /** Each lies inside a hidden path. */
  shown: string[];
}

const INSTRUCTIONS = /\.md$|^(agents|commands|prompts|rules|hooks)$/;

/** Dotfile managers fill a store with links to files kept elsewhere. */
function linksIn(folder: string): string[] {
  const links = entriesIn(folder).filter((entry) => entry.isSymbolicLink() && !INSTRUCTIONS.test(entry.name));
  return links.map(({ name }) => join(folder, name));
}

const existing = (paths: string[]): string[] => [...new Set(paths.filter(existsSync).map((path) => realPath(path)))];

/** A root is readable, even inside a store. */
export function readRules(roots: string[], { hiddenPaths = [], readablePaths = [] }: Hiding): ReadRules {
  const { stores, harmless } = credentialStores(process.env);
  const asked = existing(hiddenPaths);
  const unlessAsked = existing([...harmless, ...roots]).filter((path) => !asked.includes(path));
  const readable = [...existing(readablePaths), ...unlessAsked];
  const named = [...existing(stores), ...asked].filter((path) => !readable.includes(path));
  const linked = existing(named.flatMap(linksIn)).filter(
    (path) => !isInside('/dev', path) && !readable.some((shown) => isInside(path, shown)),
  );
  const hidden = [...new Set([...named, ...linked])].filter((path) => path !== '/' && !isInside('/dev', path));
  return { hidden, shown: [...new Set(readable)].filter((path) => hidden.some((above) => isInside(above, path))) };
}

export function isHidden({ hidden, shown }: ReadRules, path: string): boolean {
  // Some file systems ignore case.
  const depth = (paths: string[], fold: (text: string) => string): number =>
    Math.max(0, ...paths.filter((above) => isInside(fold(above), fold(path))).map(({ length }) => length));
  return depth(hidden, (text) => text.toLowerCase()) > depth(shown, (text) => text);
}

/**
 * The sandbox's rule for reads, for a caller that reads files itself. It looks at the disk once, so make one for each
 * job, and ask it about any number of absolute paths. It follows links.
 */
export function readRule(policy: SandboxPolicy, workspace: string, hiding: Hiding = {}): (path: string) => boolean {
  if (policy.type === 'dangerFullAccess') return () => true;
  const rules = readRules([workspace, ...writeRules(policy, workspace, []).added], hiding);
  return (path) => isAbsolute(path) && !path.includes('\0') && !isHidden(rules, realPath(path));
}
