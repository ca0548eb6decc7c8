import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Session } from '@epiphany/core';
import { type AgentTask, EpiphanyError } from '@epiphany/protocol';
import { surviving } from '@epiphany/rollout';
import { canWrite } from '@epiphany/sandbox';
import { ruleChecks } from '@epiphany/state';
import { Protection, recordedCalls, type Thread } from '@epiphany/thread-state';
import { type FileDelta, type FileVersion, sameVersion } from '@epiphany/workspace';
import type { Copy, Readable, Work } from '../copy/copy.js';
import { deltasBetween, isPlainPath, setVersion, versionAt, withFolders } from '../copy/tree.js';
import { changeTask } from '../tasks.js';
import { type Conflict, type Objection, type ReadVersion, unsettled } from './conflicts.js';
import type { MergeHost } from './merge-files.js';
import { runRuleChecks } from './rule-checks.js';
import { takenBack } from './users-edits.js';
import { writeFiles } from './write.js';

/** How often the merge starts anew because the workspace changed under its checks. */
const MAX_ROUNDS = 4;
const MAX_FAULTS = 5;

export interface Landing {
  parent: Thread;
  worker: Session;
  copy: Copy;
  canRead: Readable;
  signal: AbortSignal;
  /** The user asked for it, and so may overrule their own edits. */
  byUser: boolean;
  /** Hears of the files in the copy that will not land. */
  onLeft: (paths: string[]) => void;
  /** Runs `job` while the parent changes no file. */
  alone: <T>(job: () => Promise<T>) => Promise<T>;
}

async function mergeHost(parent: Thread, read: ReadVersion): Promise<MergeHost> {
  const calls = await recordedCalls(parent.workspace, surviving(parent.log.rollout.readAll()).records);
  const own = calls.flatMap(({ changes }) => changes).filter(({ uncertain }) => !uncertain);
  return {
    read,
    put: (bytes) => parent.workspace.snapshots.put(bytes),
    isUsers(path, before, after) {
      const reached: (FileVersion | null)[] = [before];
      for (const delta of own)
        if (delta.path === path && reached.some((version) => sameVersion(version, delta.before)))
          reached.push(delta.after);
      return !reached.some((version) => sameVersion(version, after));
    },
  };
}

function objectionTo(conflicts: readonly Conflict[]): Objection {
  const lines = conflicts.map(({ path, what, aside, users }) =>
    [
      `- ${path} ${what}.`,
      aside && `Your version is ${aside}: use it or delete it.`,
      users && "That is the user's edit, and it has to stay.",
    ]
      .filter(Boolean)
      .join(' '),
  );
  return {
    summary: `It conflicts with the workspace in ${conflicts.map(({ path }) => path).join(', ')}.`,
    detail: lines.join('\n'),
  };
}

/** The files that the parent itself could not write. */
function forbidden({ settings, cwd, commands, workspace, view }: Thread, deltas: readonly FileDelta[]): string[] {
  const protection = new Protection(view.state, workspace.top);
  const isAllowed = (file: string): boolean =>
    protection.refusal([file]) === undefined && canWrite(settings.sandbox, cwd, file, commands.protectedPaths);
  return deltas.map(({ path }) => path).filter((path) => !isAllowed(resolve(workspace.top, path)));
}

/** What the worker has to mend before its work can even be merged. */
async function faultsOf({ parent, copy, canRead, byUser }: Landing, work: Work, read: ReadVersion): Promise<string[]> {
  const faults = await unsettled(work, read, { overruling: byUser });
  for (const { path, after } of work.changes) {
    // A merge would bring such a file into the copy.
    if (!canRead(resolve(parent.workspace.top, path))) faults.push(`${path} is hidden in the workspace. Leave it out.`);
    else if (after && (await read(after))?.includes(copy.top))
      faults.push(`${path} names the copy's own folder, which is removed once the work lands. Use a relative path.`);
  }
  if (byUser) return faults;
  const { stashes = [] } = (await copy.workspace.snapshots.head()) ?? {};
  if (stashes.some((stash) => !work.git?.stashes.includes(stash)))
    faults.push("The copy's git stash would be lost, with any of the user's work in it. Run git stash pop.");
  return faults.length > 0 ? faults : takenBack(work, read);
}

/** One merge, its checks and its write. `moved` if the files are no longer those that were merged. */
async function tryLanding(
  landing: Landing,
  { id }: AgentTask,
  isLast: boolean,
): Promise<Objection | 'moved' | undefined> {
  const { parent, worker, copy, signal, byUser } = landing;
  const { workspace: original } = parent;
  const { snapshots } = original;
  const read: ReadVersion = (version) => snapshots.read(version);
  await parent.state.syncRules();
  const work = await copy.work(worker.log.rollout.readAll());
  landing.onLeft(work.left);
  const faults = await faultsOf(landing, work, read);
  if (faults.length > 0) {
    const more = faults.length > MAX_FAULTS ? ` There are ${faults.length - MAX_FAULTS} more.` : '';
    return { summary: faults.slice(0, MAX_FAULTS).join(' ') + more, detail: faults.slice(MAX_FAULTS, 100).join('\n') };
  }
  if (work.changes.length === 0) return undefined;
  const elsewhere = !byUser && work.git && (await snapshots.movedFrom(work.git));
  if (elsewhere)
    return { summary: `${elsewhere} Resume it once git is back, or land it here.`, detail: '', isFinal: true };

  const snapshot = await snapshots.take();
  const changed = new Set(work.changes.map(({ path }) => path));
  const ours = new Map(
    [...snapshots.filesOf(snapshot)]
      .filter(
        ([path, { ignored }]) =>
          work.base.has(path) || changed.has(path) || (!ignored && landing.canRead(resolve(original.top, path))),
      )
      .map(([path, { version }]) => [path, version]),
  );
  const ignored = new Set(work.changes.flatMap((delta) => (delta.ignored ? delta.path : [])));
  // A snapshot does not look into large ignored folders.
  const isUnseen = (path: string): boolean => !ours.has(path) && isPlainPath(original.top, path);
  for (const [path, version] of await snapshots.keep([...changed].filter(isUnseen))) setVersion(ours, path, version);
  const { mergeFiles } = await import('./merge-files.js');
  const host = await mergeHost(parent, read);
  const { merged, conflicts } = await mergeFiles({ base: work.base, ours, theirs: work.files }, host);
  const deltas = deltasBetween(ours, merged).map((delta) =>
    ignored.has(delta.path) ? { ...delta, ignored: true } : delta,
  );
  const refused = forbidden(parent, deltas);
  if (refused.length > 0)
    return {
      summary: `It changes files that may not be written: ${refused.join(', ')}.`,
      detail: 'Put them back as they were.',
      isFinal: parent.settings.sandbox.type === 'readOnly',
    };
  const usersEdits = deltasBetween(work.base, ours)
    .filter(({ path, before, after }) => host.isUsers(path, before, after))
    .map((delta) => ({ ...delta, merged: versionAt(merged, delta.path) }));
  await copy.advance(work, { original, ours, merged, conflicts, usersEdits });
  if (conflicts.length > 0) return objectionTo(conflicts);
  if (deltas.length === 0) return undefined;

  if (ruleChecks(parent.view.state).size > 0) await copy.own('builds', landing.canRead);
  const { checks, failure } = await runRuleChecks(parent, worker, signal);
  await changeTask(parent.log, id, { checks });
  if (failure) return failure;
  // A check may have mended the work, as a formatter does. What passed is then not what would be written.
  if (checks.length > 0 && !(await copy.holds(deltas))) return 'moved';
  return landing.alone(async () => {
    signal.throwIfAborted();
    if ((await snapshots.digest()) !== snapshot.digest && !(isLast && byUser)) return 'moved';
    await writeFiles(
      parent,
      id,
      deltas.map((delta) => withFolders(delta, copy.top)),
    );
    return undefined;
  });
}

/**
 * Merges a worker's copy with the workspace as it is now, runs the rules' checks on the result, and only then writes.
 * The merge happens in the copy, so that is where the worker finds a conflict or a failure. One landing at a time.
 */
export async function land(landing: Landing, task: AgentTask): Promise<Objection | undefined> {
  const [made, now] = [landing.copy.workspace.copy?.of, landing.parent.workspace.top];
  if (made && made !== now && existsSync(made))
    throw new EpiphanyError('invalidParams', `It is a copy of ${made}, and the thread has since gone to ${now}.`);
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const isLast = round === MAX_ROUNDS;
    // After the first, the parent waits, or its own edits could outrun the checks for ever.
    const outcome = await (round === 1
      ? tryLanding(landing, task, isLast)
      : landing.alone(() => tryLanding({ ...landing, alone: (job) => job() }, task, isLast)));
    if (outcome !== 'moved') return outcome;
  }
  throw new EpiphanyError('threadBusy', 'The files kept changing while the checks ran.');
}
