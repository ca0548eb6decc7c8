import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Session } from '@epiphany/core';
import { type AgentTask, EpiphanyError, type RolloutRecord } from '@epiphany/protocol';
import { surviving } from '@epiphany/rollout';
import { canWrite } from '@epiphany/sandbox';
import { protectionOf, recordedCalls, type Thread } from '@epiphany/thread-state';
import { type FileDelta, type FileVersion, sameVersion } from '@epiphany/workspace';
import type { Copy, Readable, Work } from '../copy/copy.js';
import { deltasBetween, type Tree } from '../copy/tree.js';
import { changeTask } from '../tasks.js';
import { type Conflict, type Objection, type ReadVersion, unsettled } from './conflicts.js';
import type { MergeHost } from './merge-files.js';
import { runRuleChecks } from './rule-checks.js';
import { writeFiles } from './write.js';

/** How often the merge starts anew because the workspace changed under its checks. */
const MAX_ROUNDS = 4;

export interface Landing {
  parent: Thread;
  worker: Session;
  copy: Copy;
  canRead: Readable;
  signal: AbortSignal;
  /** The user asked for it, and so may overrule their own edits. */
  byUser: boolean;
  /** Runs `job` while the parent changes no file. */
  alone: <T>(job: () => Promise<T>) => Promise<T>;
}

/** What a worker has changed in its copy. Of ignored files, those count that it wrote with an edit tool. */
export async function workOf(
  copy: Copy,
  records: readonly RolloutRecord[],
  options?: { peek: boolean },
): Promise<Work> {
  const edited = records.flatMap(({ type, payload }) =>
    type === 'item' && payload.type === 'fileChange' && payload.status === 'completed' ? payload.changes : [],
  );
  return copy.work(new Set(edited.map(({ path }) => path.slice(copy.top.length + 1))), options);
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
  const protection = protectionOf(view.state, workspace.top);
  const isAllowed = (file: string): boolean =>
    protection.refusal([file]) === undefined && canWrite(settings.sandbox, cwd, file, commands.protectedPaths);
  return deltas.map(({ path }) => path).filter((path) => !isAllowed(resolve(workspace.top, path)));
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
  const work = await workOf(copy, worker.log.rollout.readAll());
  const faults = await unsettled(work, read, { overruling: byUser });
  for (const { path, after } of work.changes) {
    if (after && (await read(after))?.includes(copy.top))
      faults.push(`${path} names the copy's own folder, which is removed once the work lands. Use a relative path.`);
  }
  if (faults.length > 0) return { summary: faults.join(' '), detail: '' };
  if (work.changes.length === 0) return undefined;

  const snapshot = await snapshots.take();
  const changed = new Set(work.changes.map(({ path }) => path));
  const ours: Tree = new Map(
    [...snapshots.filesOf(snapshot)]
      .filter(
        ([path, { ignored }]) =>
          work.base.has(path) || changed.has(path) || (!ignored && landing.canRead(resolve(original.top, path))),
      )
      .map(([path, { version }]) => [path, version]),
  );
  const { mergeFiles } = await import('./merge-files.js');
  const { merged, conflicts } = await mergeFiles(
    { base: work.base, ours, theirs: work.files },
    await mergeHost(parent, read),
  );
  const ignored = new Set(work.changes.flatMap((delta) => (delta.ignored ? delta.path : [])));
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
  await copy.advance(work, { original, ours, merged, conflicts });
  if (conflicts.length > 0) return objectionTo(conflicts);
  if (deltas.length === 0) return undefined;

  const { checks, failure } = await runRuleChecks(parent, worker, signal);
  await changeTask(parent.log, id, { checks });
  if (failure) return failure;
  // A check may have mended the work, as a formatter does. What passed is then not what would be written.
  for (const { path, after } of checks.length > 0 ? deltas : [])
    if (!(await copy.workspace.snapshots.isNow({ path, version: after }))) return 'moved';
  return landing.alone(async () => {
    signal.throwIfAborted();
    if ((await snapshots.digest()) !== snapshot.digest && !(isLast && byUser)) return 'moved';
    await writeFiles(parent, id, deltas);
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
