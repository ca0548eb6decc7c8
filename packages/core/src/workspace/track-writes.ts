import { messageOf, type Payload, type RolloutEntry } from '@epiphany/protocol/internal';
import { recordWrites } from '@epiphany/state/internal';
import type { FileDelta } from '@epiphany/workspace';
import { changeOf } from '../rollout/timeline.js';
import type { Session } from '../session/session.js';
import { bookkeeping } from '../state/entries.js';
import { invariantNotes, pathsInside } from './changed-paths.js';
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
type Observed = Payload<'file_changes'>;

const CONTESTED =
  'another thread was writing to the workspace at the same time, so it is not known whose change this is';
const UNATTENDED = 'it changed while a command ran in the background, so it is not known whose change this is';

/** For each thread whose turn has left a command running: how to learn what has changed since its last tool call. */
const background = new WeakMap<Session, () => Promise<Observed>>();

const doubted = (observed: Observed, unrestorable: string): Observed => ({
  ...observed,
  changes: observed.changes.map((delta) => ({ ...delta, unrestorable })),
});

/** A look that fails is recorded, and does not stop the work. */
async function watch(observe: Observe): Promise<() => Promise<Observed>> {
  const failed = (error: unknown): Observed => ({ changes: [], failure: messageOf(error) });
  try {
    const since = await observe();
    return () => since().then((changes) => ({ changes }), failed);
  } catch (error) {
    return async () => failed(error);
  }
}

const wholeWorkspace =
  (session: Session): Observe =>
  async () => {
    const { snapshots } = session.workspace;
    const before = await snapshots.take();
    return async () => {
      const after = await snapshots.take();
      for (const warning of after.warnings) session.warnOnce(warning);
      return snapshots.changes(before, after);
    };
  };

/** Puts changes in the rollout and the ledger. Returns the warnings that they give rise to. */
async function record(session: Session, observed: Observed): Promise<string[]> {
  const { changes, failure } = observed;
  if (failure) session.warnOnce(`No snapshot could be taken, so undo will not restore this turn's files: ${failure}`);
  const writes = changes.map((delta) => ({ path: delta.path, change: changeOf(delta) }));
  let warnings: string[] = [];
  await session.log.transact((view) => {
    const entry: RolloutEntry = { type: 'file_changes', payload: observed };
    if (writes.length === 0 || !view.state || !view.openTurn) return [entry];
    const recorded = recordWrites(view.state, view.openTurn.id, writes);
    warnings = recorded.warnings;
    return [entry, ...bookkeeping(view, () => recorded.state, { seen: true })];
  });
  for (const warning of warnings) session.warn(warning);
  return warnings;
}

/** What has changed since the last tool call, if that left a command running. The user may have been editing too. */
async function backgroundChanges(session: Session): Promise<Observed | undefined> {
  const since = background.get(session);
  background.delete(session);
  return since && doubted(await since(), UNATTENDED);
}

async function rulesAnchoredIn({ view, workspace }: Session, paths: string[]): Promise<string[]> {
  const invariants = view.state?.invariants;
  if (!invariants || paths.length === 0) return [];
  return invariantNotes(await workspace.anchors.resolve({ revision: 0, invariants }), paths);
}

async function track<T>(
  session: Session,
  options: { observe: Observe; paths?: string[]; byModel: boolean },
  write: () => Promise<T>,
): Promise<Tracked<T>> {
  const { workspace, view } = session;
  // Only what the thread's model does in a turn belongs to the thread; a check that the user runs does not.
  if (!view.state || !view.openTurn || !options.byModel) {
    const { result } = await inWriteWindow(workspace, write).finally(() => workspace.wrote(options.paths));
    return { result, changedPaths: [], notes: [] };
  }

  const notes = await record(session, { changes: [], ...(await backgroundChanges(session)), ongoing: true });
  const { result, contested } = await inWriteWindow(workspace, async () => {
    const since = await watch(options.observe);
    // An interrupted command has still written what it wrote.
    const [outcome] = await Promise.allSettled([write()]);
    // Asked before the look, so that a command which ends during it is not missed.
    const ongoing = session.commands.anyRunning || undefined;
    if (ongoing) background.set(session, await watch(wholeWorkspace(session)));
    return { outcome, observed: { ...(await since()), ongoing } };
  });
  const { outcome, observed } = result;
  workspace.wrote(options.paths);
  // A patch says which files are its own. What a command changed can only be inferred, and not if another wrote too.
  notes.push(...(await record(session, contested && !options.paths ? doubted(observed, CONTESTED) : observed)));
  if (outcome.status === 'rejected') throw outcome.reason;

  const changedPaths = observed.changes.map(({ path }) => path);
  return { result: outcome.value, changedPaths, notes: [...notes, ...(await rulesAnchoredIn(session, changedPaths))] };
}

/** Runs a command, and records which files it changed by comparing two snapshots. */
export function trackCommand<T>(
  session: Session,
  { byModel }: { byModel: boolean },
  run: () => Promise<T>,
): Promise<Tracked<T>> {
  return track(session, { observe: wholeWorkspace(session), byModel }, run);
}

/** Applies a patch, and records what it did to these files, whether or not git ignores them. */
export function trackPatch(
  session: Session,
  absolutePaths: readonly string[],
  apply: () => Promise<void>,
): Promise<Tracked<void>> {
  const { snapshots, root } = session.workspace;
  const paths = pathsInside(root, absolutePaths);
  return track(session, { observe: () => snapshots.track(paths), paths, byModel: true }, apply);
}

/** Takes a last look, if the turn has left a command running. What changes between turns is taken to be the user's. */
export async function endTracking(session: Session): Promise<void> {
  const observed = await backgroundChanges(session);
  if (observed) await record(session, observed);
}
