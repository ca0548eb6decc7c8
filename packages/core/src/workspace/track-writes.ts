import { relative } from 'node:path';
import type { RolloutEntry } from '@epiphany/protocol/internal';
import { invariantsAt, recordWrites } from '@epiphany/state/internal';
import type { FileDelta } from '@epiphany/workspace';
import { changeOf } from '../rollout/timeline.js';
import type { Session } from '../session/session.js';
import { bookkeeping } from '../state/entries.js';
import { messageOf } from '../store/files.js';
import { inWriteWindow } from './write-window.js';

export interface Tracked<T> {
  result: T;
  /** Workspace-relative. Known only on an active thread. */
  changedPaths: string[];
  /** What the model should hear with the tool's result. */
  notes: string[];
}

/** Looks at the files, and returns how to learn what has changed since. */
type Observe = () => Promise<() => Promise<FileDelta[]>>;

const CONTESTED =
  'another thread was writing to the workspace at the same time, so it is not known whose change this is';

/** Runs `write` between two looks at the files. A look that fails is recorded, and does not stop the write. */
async function observing<T>(
  observe: Observe,
  write: () => Promise<T>,
): Promise<{ outcome: PromiseSettledResult<T>; changes: FileDelta[]; failure?: string }> {
  let failure: string | undefined;
  const failed = (error: unknown): undefined => void (failure = messageOf(error));
  const since = await observe().catch(failed);
  // An interrupted command has still written what it wrote.
  const [outcome] = await Promise.allSettled([write()]);
  const changes = (await since?.().catch(failed)) ?? [];
  return { outcome, changes, failure };
}

async function track<T>(
  session: Session,
  options: { observe: Observe; paths?: string[]; byModel: boolean },
  write: () => Promise<T>,
): Promise<Tracked<T>> {
  const { workspace } = session;
  const { state, openTurn } = session.view;
  // Only what the thread's model does in a turn belongs to the thread; a check that the user runs does not.
  if (!state || !openTurn || !options.byModel) {
    const { result } = await inWriteWindow(workspace, write).finally(() => workspace.wrote(options.paths));
    return { result, changedPaths: [], notes: [] };
  }

  const { result: observed, contested } = await inWriteWindow(workspace, () => observing(options.observe, write));
  const { outcome, failure } = observed;
  // A patch says which files are its own. What a command changed can only be inferred, and not if another wrote too.
  const uncertain = contested && !options.paths;
  const changes = observed.changes.map((delta) => (uncertain ? { ...delta, unrestorable: CONTESTED } : delta));
  const changedPaths = changes.map(({ path }) => path);
  workspace.wrote(options.paths);

  const notes: string[] = [];
  if (failure) session.warnOnce(`No snapshot could be taken, so undo will not restore this turn's files: ${failure}`);
  if (failure || changes.length > 0) {
    await session.log.transact((view): RolloutEntry[] => [
      { type: 'file_changes', payload: { changes, failure } },
      ...bookkeeping(
        view,
        (before) => {
          const recorded = recordWrites(
            before,
            openTurn.id,
            changes.map((delta) => ({ path: delta.path, change: changeOf(delta) })),
          );
          notes.push(...recorded.warnings);
          return recorded.state;
        },
        { seen: true },
      ),
    ]);
  }
  for (const note of notes) session.warn(note);
  if (outcome.status === 'rejected') throw outcome.reason;

  if (changedPaths.length > 0 && state.invariants) {
    const shown = await workspace.anchors.resolve({ revision: state.revision, invariants: state.invariants });
    const rules = invariantsAt(shown, changedPaths).slice(0, 10);
    notes.push(
      ...rules.map(
        ({ id, description }) => `Invariant ${id} is anchored in what you changed: ${JSON.stringify(description)}`,
      ),
    );
  }
  return { result: outcome.value, changedPaths, notes };
}

/** Runs a command, and records which files it changed by comparing two snapshots. */
export function trackCommand<T>(
  session: Session,
  { byModel }: { byModel: boolean },
  run: () => Promise<T>,
): Promise<Tracked<T>> {
  const { snapshots } = session.workspace;
  const observe: Observe = async () => {
    const before = await snapshots.take();
    return async () => {
      const after = await snapshots.take();
      for (const warning of after.warnings) session.warnOnce(warning);
      return snapshots.changes(before, after);
    };
  };
  return track(session, { observe, byModel }, run);
}

/** The paths that lie in the workspace, relative to it. */
export const pathsInside = (root: string, absolutePaths: readonly string[]): string[] =>
  absolutePaths.map((path) => relative(root, path)).filter((path) => path !== '..' && !path.startsWith('../'));

/** Applies a patch, and records what it did to these files, whether or not git ignores them. */
export function trackPatch(
  session: Session,
  absolutePaths: readonly string[],
  apply: () => Promise<void>,
): Promise<Tracked<void>> {
  const { snapshots, root } = session.workspace;
  const paths = pathsInside(root, absolutePaths);
  const observe: Observe = () => snapshots.track(paths);
  return track(session, { observe, paths, byModel: true }, apply);
}
