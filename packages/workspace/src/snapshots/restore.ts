import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  lchownSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt, messageOf, WorkspaceError } from '../errors.js';
import { FOLDS_CASE } from '../listing/ignore-rules.js';
import { Pace } from '../pace.js';
import { foldersAbove } from '../paths.js';
import { type Stamp, sameStamp, tryLstat } from '../stamp.js';
import { type FileDelta, type FileVersion, LINK_MODE, sameVersion } from './file-delta.js';
import type { ObjectStore } from './object-store.js';
import { breakAbove, lookAt, type Place } from './place.js';
import { planFrom, type RestorePlan } from './plan-restore.js';
import { RETENTION_DAYS } from './prune.js';

export async function planRestore(
  root: string,
  store: ObjectStore,
  deltas: readonly FileDelta[],
): Promise<RestorePlan> {
  const paths = new Set(deltas.map(({ path }) => path));
  const twins = FOLDS_CASE ? namesSpelledTwice(paths) : undefined;
  const places = new Map<string, Place>();
  const pace = new Pace();
  for (const path of paths) {
    if (pace.due) await pace.rest();
    const { version, obstacles, missingFolders, fault } = await lookAt(root, path);
    const twinFault = twins?.has(path) ? 'its name differs from another only in case' : undefined;
    places.set(path, { version, obstacles, missingFolders, fault: fault ?? twinFault });
  }
  const plan = planFrom(deltas, places);
  for (const { path, after } of plan.restore) if (after) await bytesOf(store, path, after);
  return plan;
}

/** Where case is folded, such paths are one file, and deleting the new name would delete the old. */
function namesSpelledTwice(paths: Set<string>): Set<string> {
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
export async function applyRestore(root: string, store: ObjectStore, steps: readonly FileDelta[]): Promise<void> {
  if (steps.length === 0) return;
  store.open();
  const stamps = new Map<string, Stamp | undefined>();
  for (const { path, before, after } of steps) {
    const { version, fault, entry, bytes } = await lookAt(root, path);
    if (fault || !sameVersion(version, before)) {
      const reason = fault ?? 'it changed after the restore was planned';
      throw new WorkspaceError(
        'restoreFailed',
        `${path} cannot be restored: ${reason}. No file was touched. Try again.`,
      );
    }
    if (after) await bytesOf(store, path, after);
    if (before && bytes) await store.putDurably(before.oid, bytes);
    stamps.set(path, entry?.stamp);
  }

  const pace = new Pace();
  const move = async (step: FileDelta): Promise<void> => {
    if (pace.due) await pace.rest();
    const bytes = step.after && (await bytesOf(store, step.path, step.after));
    stamps.set(step.path, applyStep(root, step, bytes, stamps.get(step.path)));
  };
  const done: FileDelta[] = [];
  // Deletions first: they make room where a file and a folder swap.
  for (const step of [...steps.filter(({ after }) => !after), ...steps.filter(({ after }) => after)]) {
    try {
      await move(step);
      done.push(step);
    } catch (cause) {
      const stuck: string[] = [];
      for (const undone of done.reverse()) {
        await move({ ...undone, before: undone.after, after: undone.before }).catch(() => stuck.push(undone.path));
      }
      const outcome = stuck.length > 0 ? `Only these were restored: ${stuck.join(', ')}` : 'The files are as they were';
      const message = `${step.path} could not be restored (${messageOf(cause)}). ${outcome}. Mend the cause and try again.`;
      throw new WorkspaceError('restoreFailed', message, { cause });
    }
  }
}

async function bytesOf(store: ObjectStore, path: string, { oid }: FileVersion): Promise<Buffer> {
  const bytes = await store.read(oid);
  if (bytes) return bytes;
  throw new WorkspaceError(
    'snapshotMissing',
    `The snapshot of ${path} was pruned or is damaged (they are kept for ${RETENTION_DAYS} days), so no file can be restored.`,
  );
}

/** Synchronous, so that as little time as possible lies between the last look at a file and its replacement. */
function applyStep(
  root: string,
  step: FileDelta,
  bytes: Buffer | null,
  expected: Stamp | undefined,
): Stamp | undefined {
  const file = join(root, step.path);
  const broken = breakAbove(root, step.path);
  if (broken !== undefined && tryLstat(join(root, broken))) throw new Error(`${broken} is not a folder`);
  if (!step.before && tryLstat(file)?.isDirectory()) removeEmptyTree(file);
  const checkUnchanged = (): void => {
    if (!sameStamp(tryLstat(file), expected)) throw new Error('it changed during the restore');
  };

  if (step.after && bytes) {
    replaceFile(file, step.after, bytes, checkUnchanged);
    return tryLstat(file);
  }
  checkUnchanged();
  unlinkSync(file);
  // Fails, as it should, on a folder that holds anything.
  for (const folder of [...foldersAbove(step.path)].slice(0, step.folders))
    attempt(() => rmdirSync(join(root, folder)));
  return undefined;
}

/** By a rename, which writes through no symlink or hard link. */
function replaceFile(file: string, { mode }: FileVersion, bytes: Buffer, checkUnchanged: () => void): void {
  const draft = join(dirname(file), `.epiphany-${randomUUID()}`);
  mkdirSync(dirname(file), { recursive: true });
  try {
    if (mode === LINK_MODE) {
      symlinkSync(bytes, draft);
    } else {
      writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600, flush: true });
      chmodSync(draft, Number.parseInt(mode, 8) & 0o777);
    }
    const old = tryLstat(file);
    if (old) attempt(() => lchownSync(draft, old.uid, old.gid));
    checkUnchanged();
    renameSync(draft, file);
  } catch (error) {
    attempt(() => unlinkSync(draft));
    throw error;
  }
}

function removeEmptyTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(folder, entry.name));
  }
  rmdirSync(folder);
}
