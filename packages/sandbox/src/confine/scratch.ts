import { existsSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atProcessEnd } from '../process/reaper.js';

export interface Scratch {
  /** Ours: no command may write here. */
  root: string;
  /** Inside `root`: the temporary folder that this process's confined commands share. */
  temporary: string;
  /** The entries of the real /tmp that are shown inside `temporary`. */
  shown: Set<string>;
}

let current: Scratch | undefined;

/** Undefined until a command has needed it. */
export const scratchInUse = (): Scratch | undefined => current;

/** Lasts as long as this process. It is made anew if a cleaner of old files has removed it. */
export function scratch(): Scratch {
  if (current && existsSync(current.temporary)) return current;
  // The path of a socket must be short, and that of macOS's temporary folder is long.
  const root = realpathSync(mkdtempSync(join(process.platform === 'darwin' ? '/tmp' : tmpdir(), 'epiphany-sandbox-')));
  // Tools such as Go leave folders that their owner cannot write to.
  atProcessEnd('tidy', ['chmod', '-R', 'u+rwX', root]);
  atProcessEnd('tidy', ['rm', '-rf', root]);
  current = { root, temporary: join(root, 'tmp'), shown: new Set() };
  mkdirSync(current.temporary);
  return current;
}
