import { relative } from 'node:path';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { invariantsAt } from '@epiphany/state/internal';

const MAX_NOTES = 10;

/** The paths that lie in the workspace, relative to it. */
export const pathsInside = (root: string, absolutePaths: readonly string[]): string[] =>
  absolutePaths.map((path) => relative(root, path)).filter((path) => path !== '..' && !path.startsWith('../'));

/** Reminds a model of the invariants in the files that it has just changed. */
export const invariantNotes = (state: EpiphanyThreadState, paths: readonly string[]): string[] =>
  invariantsAt(state, paths)
    .slice(0, MAX_NOTES)
    .map(({ id, description }) => `Invariant ${id} is anchored in what you changed: ${JSON.stringify(description)}`);
