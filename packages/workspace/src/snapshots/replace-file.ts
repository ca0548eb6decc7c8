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
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../errors.js';
import { foldersAbove } from '../paths.js';
import { type Stamp, sameStamp, tryLstat } from '../stamp.js';
import { type FileDelta, LINK_MODE } from './file-delta.js';
import { oidOf } from './object-store.js';
import { breakAbove, type Breaks } from './place.js';

/** Always the same for a file, so that what a killed process left can be found. */
const draftOf = (file: string): string => join(dirname(file), `.epiphany-${oidOf(Buffer.from(basename(file)))}`);

export function removeDraft(file: string): void {
  if (tryLstat(draftOf(file))) attempt(() => unlinkSync(draftOf(file)));
}

function checkWay(root: string, { path }: FileDelta, breaks?: Breaks): 'open' | 'missing' {
  const broken = breakAbove(root, path, breaks);
  if (broken !== undefined && tryLstat(resolve(root, broken))) throw new Error(`${broken} is not a folder`);
  return broken === undefined ? 'open' : 'missing';
}

/** Writes a file's next version beside it. Returns the draft, if it is one that must be flushed before `applyStep`. */
export function writeDraft(root: string, step: FileDelta, bytes: Buffer, breaks: Breaks): string | undefined {
  const file = resolve(root, step.path);
  if (checkWay(root, step, breaks) === 'missing') {
    mkdirSync(dirname(file), { recursive: true });
    breaks.clear();
  }
  const draft = draftOf(file);
  if (tryLstat(draft)) unlinkSync(draft);
  const isLink = step.after?.mode === LINK_MODE;
  if (isLink) symlinkSync(bytes, draft);
  else writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600 });
  return isLink ? undefined : draft;
}

/**
 * Deletes a file, or puts its draft in its place: by a rename, which writes through no symlink or hard link.
 * Synchronous, so that as little time as possible lies between the last look at a file and its replacement.
 */
export function applyStep(
  root: string,
  step: FileDelta,
  expected: Stamp | undefined,
  breaks?: Breaks,
): Stamp | undefined {
  const file = resolve(root, step.path);
  checkWay(root, step, breaks);
  if (!step.before && tryLstat(file)?.isDirectory()) removeEmptyTree(file);
  const draft = draftOf(file);
  if (step.after && step.after.mode !== LINK_MODE) chmodSync(draft, Number.parseInt(step.after.mode, 8) & 0o777);
  const old = tryLstat(file);
  if (!sameStamp(old, expected)) throw new Error('it changed during the restore');
  if (step.after) {
    if (old) attempt(() => lchownSync(draft, old.uid, old.gid));
    renameSync(draft, file);
    return tryLstat(file);
  }
  unlinkSync(file);
  removeFolders(root, step);
  return undefined;
}

/** Takes back `writeDraft`. */
export function dropDraft(root: string, step: FileDelta): void {
  if (!step.after || breakAbove(root, step.path) !== undefined) return;
  removeDraft(resolve(root, step.path));
  if (!step.before) removeFolders(root, step);
}

/** Fails, as it should, on a folder that holds anything. */
function removeFolders(root: string, { path, folders }: FileDelta): void {
  for (const folder of [...foldersAbove(path)].slice(0, folders)) attempt(() => rmdirSync(resolve(root, folder)));
}

function removeEmptyTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(folder, entry.name));
  }
  rmdirSync(folder);
}
