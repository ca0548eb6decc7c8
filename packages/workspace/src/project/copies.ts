import { join } from 'node:path';
import { attempt } from '../errors.js';
import { readSetting } from '../listing/git.js';
import { realPath, relativeInside } from '../paths.js';

/** What a specialist's copy of a worktree stands for. Every path is real. */
export interface CopyOrigin {
  /** The top of the copy. */
  top: string;
  /** The top of the worktree that it was made from. */
  of: string;
  /** The folders there that the copy links to, instead of holding them. */
  shared: string[];
  /** The names beside the worktree that are links beside the copy. */
  neighbours?: string[];
}

export const ORIGIN_FILE = 'origin.json';

/** The copy that a folder is in, if any. Each has a folder of its own in the home's `copies`. */
export function copyAt(home: string, folder: string): CopyOrigin | undefined {
  if (!folder.includes('/copies/')) return undefined;
  const copies = realPath(join(home, 'copies'));
  const [id] = relativeInside(copies, realPath(folder))?.split('/') ?? [];
  // Only the harness writes this file, and writes it whole.
  return id ? attempt((): CopyOrigin => JSON.parse(readSetting(join(copies, id, ORIGIN_FILE)) ?? '')) : undefined;
}
