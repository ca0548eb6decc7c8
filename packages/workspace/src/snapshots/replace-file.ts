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
import { type FileDelta, type FileVersion, LINK_MODE } from './file-delta.js';
import { oidOf } from './object-store.js';
import { breakAbove } from './place.js';

/** Always the same for a file, so that what a killed process left can be found. */
const draftOf = (file: string): string => join(dirname(file), `.epiphany-${oidOf(Buffer.from(basename(file)))}`);

export function removeDraft(file: string): void {
  if (tryLstat(draftOf(file))) attempt(() => unlinkSync(draftOf(file)));
}

/** Synchronous, so that as little time as possible lies between the last look at a file and its replacement. */
export function applyStep(
  root: string,
  step: FileDelta,
  bytes: Buffer | null,
  expected: Stamp | undefined,
): Stamp | undefined {
  const file = resolve(root, step.path);
  const broken = breakAbove(root, step.path);
  if (broken !== undefined && tryLstat(resolve(root, broken))) throw new Error(`${broken} is not a folder`);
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
    attempt(() => rmdirSync(resolve(root, folder)));
  return undefined;
}

/** By a rename, which writes through no symlink or hard link. */
function replaceFile(file: string, { mode }: FileVersion, bytes: Buffer, checkUnchanged: () => void): void {
  const draft = draftOf(file);
  removeDraft(file);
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
    removeDraft(file);
    throw error;
  }
}

function removeEmptyTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(folder, entry.name));
  }
  rmdirSync(folder);
}
