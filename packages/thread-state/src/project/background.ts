import { relative } from 'node:path';
import { projectCommands } from '@epiphany/code-intel';
import type { Background } from '@epiphany/context';
import { gitStatus } from '@epiphany/workspace';
import { pastedSecretsIn } from '../secrets/pasted.js';
import { maskedNotes } from './notes.js';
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

/** Only what the block tells of a thread, masked before it is cut short. */
function withoutSecrets(project: Project, { state, updatedAt, folder }: StoredState): Omit<StoredState, 'folder'> {
  project.learnSecretsOf(folder);
  const mask = (text: string): string => pastedSecretsIn(text).mask(project.workspace.masks.mask(text));
  const { revision, objective, subgoals, ledger: { requests = [] } = {} } = state;
  return {
    updatedAt,
    state: {
      revision,
      objective: objective && mask(objective),
      subgoals: subgoals?.map((subgoal) => ({ ...subgoal, title: mask(subgoal.title) })),
      ledger: { requests: requests.map((request, at) => ({ ...request, text: at === 0 ? mask(request.text) : '' })) },
    },
  };
}

/** What a block says of the project. Only a thread that `isNew` hears of the others. */
export async function backgroundOf(
  project: Project,
  { isNew, path, cwd }: { isNew: boolean; path: string | null; cwd: string },
): Promise<Background> {
  const { root, masks } = project.workspace;
  const [git, notes, earlier] = await Promise.all([
    gitStatus(root),
    project.notes(),
    isNew ? earlierThreads(project, path) : [],
  ]);
  const loose = notes.filter(({ ref }) => !ref);
  if (earlier.length > 0) masks.refresh();
  return {
    git,
    top: relative(cwd, root) || '.',
    commands: projectCommands(root),
    notes: maskedNotes(project, loose),
    earlier: earlier.map((stored) => withoutSecrets(project, stored)),
  };
}
