import { accessSync, constants, copyFileSync, readlinkSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { attempt, relativeInside } from '@epiphany/workspace';

/** The top of a worktree, and that of its copy. */
export interface Sides {
  from: string;
  to: string;
}

/** A file that was listed may be gone by now, or be another user's. No command of the parent's could read it either. */
function unlessUnreadable(original: string, copy: () => void): void {
  try {
    copy();
  } catch (error) {
    if (attempt(() => (accessSync(original, constants.R_OK), true))) throw error;
  }
}

/** With its times, by which build tools tell what is out of date. */
export function copyFile({ from, to }: Sides, path: string): void {
  const [original, copy] = [`${from}/${path}`, `${to}/${path}`];
  unlessUnreadable(original, () => {
    const { atimeMs, mtimeMs } = statSync(original);
    copyFileSync(original, copy, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
    utimesSync(copy, atimeMs / 1000, mtimeMs / 1000);
  });
}

/** What a link must say in the copy: one into the worktree leads into the copy, and any other where it did. */
export function targetInCopy({ from, to }: Sides, path: string): string {
  const target = readlinkSync(join(from, path));
  const place = resolve(dirname(join(from, path)), target);
  const inner = relativeInside(from, place);
  if (inner === undefined) return place;
  return isAbsolute(target) ? join(to, inner) : target;
}

export function copyLink(sides: Sides, path: string): void {
  unlessUnreadable(join(sides.from, path), () => symlinkSync(targetInCopy(sides, path), join(sides.to, path)));
}
