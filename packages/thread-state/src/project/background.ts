import { relative } from 'node:path';
import { projectCommands } from '@epiphany/code-intel';
import type { Background } from '@epiphany/context';
import { gitStatus } from '@epiphany/workspace';
import type { Project } from './project.js';
import { type StoredState, storedState } from './stored-state.js';

const MAX_EARLIER = 4;

async function earlierThreads({ recent }: Project, ownPath: string | null): Promise<StoredState[]> {
  const found: StoredState[] = [];
  for (const path of recent.paths) {
    const stored = path === ownPath ? undefined : await storedState(path);
    if (stored?.state.ledger?.requests && found.push(stored) === MAX_EARLIER) break;
  }
  return found;
}

/** What a block says of the project. Only a thread that `isNew` hears of the others. */
export async function backgroundOf(
  project: Project,
  { isNew, path, cwd }: { isNew: boolean; path: string | null; cwd: string },
): Promise<Background> {
  const { root } = project.workspace;
  const [git, notes, earlier] = await Promise.all([
    gitStatus(root),
    project.notes(),
    isNew ? earlierThreads(project, path) : [],
  ]);
  return {
    git,
    top: relative(cwd, root) || '.',
    commands: projectCommands(root),
    notes: notes.filter(({ ref }) => !ref),
    earlier,
  };
}
