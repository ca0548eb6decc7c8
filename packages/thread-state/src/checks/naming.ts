import { relative } from 'node:path';
import { type EpiphanyThreadState as State, shellWord } from '@epiphany/protocol';

// A check is known by one text, which says both what runs and where.

export interface Place {
  root: string;
  top: string;
}

/** Where that text starts: at the workspace's root or, if a rule of the project's has it, at the top of the worktree. */
export const startOf = ({ invariants = [] }: State, { root, top }: Place, name: string): string =>
  invariants.some(({ scope, check }) => scope === 'project' && check?.trim() === name) ? top : root;

/** The text for a command in a folder. */
export function nameOf(state: State, place: Place, folder: string, command: string): string {
  if (folder === startOf(state, place, command)) return command;
  const name = `cd ${shellWord(relative(place.root, folder) || '.')} && ${command}`;
  return startOf(state, place, name) === place.root ? name : `cd . && ${name}`;
}
