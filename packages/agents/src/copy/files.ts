import { constants, copyFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isAbsent, relativeInside } from '@epiphany/workspace';

/** The top of a worktree, and that of its copy. */
export interface Sides {
  from: string;
  to: string;
}

/** The user goes on working, so a file that was listed may be gone. */
function unlessGone(copy: () => void): void {
  try {
    copy();
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
}

export function copyFile({ from, to }: Sides, path: string): void {
  unlessGone(() => copyFileSync(join(from, path), join(to, path), constants.COPYFILE_FICLONE));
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
  unlessGone(() => symlinkSync(targetInCopy(sides, path), join(sides.to, path)));
}
