import { accessSync, constants } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { attempt, WorkspaceError } from '../errors.js';
import { FOLDS_CASE } from '../listing/ignore-rules.js';
import { Pace } from '../pace.js';
import { type Stamp, tryLstat } from '../stamp.js';
import { isLocal } from '../view/mounts.js';
import { type FileDelta, type FileVersion, reversed, sameVersion } from './file-delta.js';
import { flushFiles } from './flush.js';
import { isMisnamed } from './misnamed.js';
import { type ObjectStore, RETENTION_DAYS } from './object-store.js';
import { breakAbove, type Breaks, lookAt, type Place } from './place.js';
import { type PlanOptions, planFrom, type RestorePlan } from './plan-restore.js';
import { Releaser } from './releaser.js';
import { applyStep, dropDraft, writeDraft } from './replace-file.js';
import { noteSetAside, type SetAside, type SetAsideCause } from './set-aside.js';

export interface RestoreOptions {
  /** For the list of what was set aside. With `null` nothing is listed, since the caller has recorded the steps. */
  cause?: SetAsideCause | null | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** How much of what is to be written is held in memory between its check and its use. */
const MAX_HELD_BYTES = 64 * 1024 * 1024;
const held = new WeakMap<FileDelta, Buffer>();

export async function planRestore(
  root: string,
  store: ObjectStore,
  deltas: readonly FileDelta[],
  options: PlanOptions,
): Promise<RestorePlan> {
  const latest = new Map(deltas.map((delta) => [delta.path, delta]));
  const twins = FOLDS_CASE ? namesSpelledTwice(latest.keys()) : undefined;
  const places = new Map<string, Place>();
  const breaks: Breaks = new Map();
  const writable = new Map<string, boolean>();
  const faultOfFolder = (path: string): string | undefined => {
    const folder = dirname(resolve(root, breakAbove(root, path, breaks) ?? path));
    if (!writable.has(folder)) writable.set(folder, attempt(() => (accessSync(folder, constants.W_OK), true)) ?? false);
    return writable.get(folder) ? undefined : 'its folder cannot be written';
  };
  const pace = new Pace();
  for (const [path, delta] of latest) {
    if (pace.due) await pace.rest();
    const { version, obstacles, missingFolders, fault } = await lookAt(root, delta, breaks);
    const twinFault = twins?.has(path) ? 'its name differs from another only in case' : undefined;
    places.set(path, {
      version: isMisnamed(delta) ? delta.after : version,
      obstacles,
      missingFolders,
      fault: fault ?? twinFault ?? faultOfFolder(path),
    });
  }
  const plan = planFrom(deltas, places, options);
  let room = MAX_HELD_BYTES;
  for (const step of plan.restore) {
    if (pace.due) await pace.rest();
    const bytes = step.after && (await bytesOf(store, step.path, step.after));
    if (bytes && (room -= bytes.length) >= 0) held.set(step, bytes);
  }
  const unlinked = plan.restore.flatMap(({ path, before, after }) =>
    before && after && (tryLstat(resolve(root, path))?.nlink ?? 1) > 1 ? path : [],
  );
  return unlinked.length > 0 ? { ...plan, unlinked } : plan;
}

/** Where case is folded, such paths are one file, and deleting the new name would delete the old. */
function namesSpelledTwice(paths: Iterable<string>): Set<string> {
  const spellings = new Map<string, string>();
  const twins = new Set<string>();
  for (const path of paths) {
    const key = path.normalize().toLowerCase();
    const other = spellings.get(key);
    if (other !== undefined) twins.add(other).add(path);
    spellings.set(key, path);
  }
  return twins;
}

/** Whole or not at all. A process that is killed here leaves each file whole, and both its versions in the store. */
export async function applyRestore(
  root: string,
  store: ObjectStore,
  steps: readonly FileDelta[],
  { cause = 'undo', onProgress }: RestoreOptions,
): Promise<void> {
  if (steps.length === 0) return;
  store.open();
  // Each file is first kept and then replaced, which counts as half of its work each.
  let halves = 0;
  const advance = (): void => onProgress?.(Math.floor(++halves / 2), steps.length);

  const stamps = new Map<string, Stamp | undefined>();
  const replaced: Omit<SetAside, 'cause' | 'at'>[] = [];
  const pace = new Pace();
  const breaks: Breaks = new Map();
  /** Others may change the folders while this process rests. */
  const rest = async (): Promise<void> => {
    await pace.rest();
    breaks.clear();
  };
  for (const step of steps) {
    if (pace.due) await rest();
    const { path, before, after } = step;
    const { version, fault, entry, bytes } = await lookAt(root, step, breaks);
    if (fault || !sameVersion(version, before)) {
      const reason = fault ?? 'it changed after the restore was planned';
      throw new WorkspaceError('restoreFailed', `${path} cannot be restored: ${reason}. No file was touched.`);
    }
    if (after && !(held.has(step) && store.touch(after.oid))) await bytesOf(store, path, after);
    if (before && bytes) {
      await store.putChecked(before.oid, bytes);
      replaced.push({ path, version: before, bytes: bytes.length });
    }
    stamps.set(path, entry?.stamp);
    advance();
  }
  // The disk takes these while the drafts are written. No file is replaced before it has.
  const kept = store.flush(replaced.map(({ version }) => version.oid)).then(() => {
    if (cause) noteSetAside(store, cause, replaced);
  });
  kept.catch(() => {});

  /** The inodes that have lost a name, which changes the ctime of their other names. */
  const unlinked = new Set<number>();
  let current = '';
  // On a share, a file that is removed while open leaves a stand-in behind.
  const releaser = process.platform === 'linux' && isLocal(root) ? new Releaser() : undefined;
  /** All the drafts are flushed together, which is many times quicker than one by one. */
  const move = async (batch: readonly FileDelta[], onMoved: (step: FileDelta) => void): Promise<void> => {
    const drafts: string[] = [];
    try {
      breaks.clear();
      for (const step of batch) {
        if (pace.due) await rest();
        current = step.path;
        const bytes = step.after && (held.get(step) ?? (await bytesOf(store, step.path, step.after)));
        const draft = bytes && writeDraft(root, step, bytes, breaks);
        if (draft) drafts.push(draft);
      }
      if (batch.length > 0) await Promise.all([flushFiles(drafts), kept]);
      await rest();
      for (const step of batch) {
        await releaser?.room();
        if (pace.due) await rest();
        current = step.path;
        let stamp = stamps.get(step.path);
        if (stamp && unlinked.has(stamp.ino))
          stamp = { ...stamp, ctimeMs: tryLstat(resolve(root, step.path))?.ctimeMs ?? 0 };
        const apply = (): Stamp | undefined => applyStep(root, step, stamp, breaks);
        const isHeld = releaser && stamp && !step.outside;
        stamps.set(step.path, isHeld ? releaser.around(`${root}/${step.path}`, apply) : apply());
        if (stamp) unlinked.add(stamp.ino);
        onMoved(step);
      }
    } catch (error) {
      for (const step of batch) dropDraft(root, step);
      throw error;
    }
  };
  const done: FileDelta[] = [];
  try {
    // Deletions go first, since they make room where a file and a folder swap.
    for (const batch of [steps.filter(({ after }) => !after), steps.filter(({ after }) => after)])
      await move(batch, (step) => (done.push(step), advance()));
  } catch (error) {
    await kept;
    const failed = current;
    const stuck: string[] = [];
    for (const undone of done.reverse()) await move([reversed(undone)], () => {}).catch(() => stuck.push(undone.path));
    const outcome = stuck.length > 0 ? `Only these were restored: ${stuck.join(', ')}` : 'The files are as they were';
    const message = `${failed} could not be restored (${messageOf(error)}). ${outcome}.`;
    throw new WorkspaceError('restoreFailed', message, { cause: error });
  }
}

async function bytesOf(store: ObjectStore, path: string, { oid }: FileVersion): Promise<Buffer> {
  const bytes = await store.read(oid);
  if (bytes) return bytes;
  throw new WorkspaceError(
    'snapshotMissing',
    `The snapshot of ${path} was pruned or is damaged (they are kept for ${RETENTION_DAYS} days, or until the store is full), so no file can be restored.`,
  );
}
