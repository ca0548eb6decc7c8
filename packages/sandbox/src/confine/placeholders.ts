import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tryLstat } from '@epiphany/workspace';
import { atProcessEnd } from '../process/reaper.js';

const CLAIM = '.sandbox-';

export interface Held {
  /** An existing path to mount read-only in place of the one asked for. */
  path: string;
  release?: () => void;
}

export function isPlaceholder(path: string): boolean {
  if (!tryLstat(path)?.isDirectory()) return false;
  const names = readdirSync(path);
  return names.length > 0 && names.every((name) => name.startsWith(CLAIM));
}

/**
 * Only what exists can be mounted read-only, so a missing path gets a folder for as long as a command runs.
 * Each command, of any process, puts an empty folder in it as its claim: git shows no empty folder, and the
 * placeholder can be removed only by the last to leave.
 */
export function holdPath(wanted: string): Held {
  let path = wanted;
  while (!tryLstat(dirname(path)) || isPlaceholder(dirname(path))) path = dirname(path);
  if (tryLstat(path) && !isPlaceholder(path)) return { path };

  const claim = join(path, CLAIM + randomUUID());
  const forget = atProcessEnd('tidy', ['rmdir', claim, path]);
  try {
    mkdirSync(claim, { recursive: true });
  } catch {
    forget();
    // What stops us might not stop the command, which could change permissions or free space first.
    return { path: dirname(path) };
  }
  const release = (): void => {
    try {
      rmdirSync(claim);
      rmdirSync(path);
    } catch {
      // Another command still claims it, or it has gained real content.
    }
    forget();
  };
  return { path, release };
}
