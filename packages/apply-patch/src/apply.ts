import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { type FileEntry, placeOf, readEntry, sameEntry } from './disk.js';
import { PatchError } from './errors.js';
import type { PatchPlan, Write } from './plan.js';

/**
 * Writes a plan whole or not at all, and refuses if a file has changed since it was made. Throws `PatchError`.
 * The work is synchronous, so nothing else in this process can act between the check and the last write.
 */
export async function applyPlan({ writes }: PatchPlan): Promise<void> {
  const transaction = new Transaction();
  const each = (step: (write: Write) => void): void => {
    for (const write of writes) {
      try {
        step(write);
      } catch (error) {
        const outcome = transaction.rollBack();
        throw new PatchError(`${write.path} could not be changed: ${messageOf(error)}. ${outcome}`, { cause: error });
      }
    }
  };

  each(({ path, before }) => {
    if (placeOf(path) !== path || !sameEntry(before, readEntry(path))) {
      throw new Error('it has changed since the patch was read, so read it again and send a new patch');
    }
  });
  // Removals come first, since a folder may take a removed file's name. All that needs space precedes any replacement.
  each(({ path, after }) => {
    if (!after) transaction.remove(path);
  });
  each(({ path, after }) => {
    if (after && 'content' in after) transaction.stage(path, after);
  });
  each(({ path, before }) => transaction.publish(path, before !== null));
  transaction.commit();
}

const besides = (path: string): string => join(dirname(path), `.patch-${randomUUID()}`);

class Transaction {
  readonly #undo: (() => void)[] = [];
  readonly #backups: string[] = [];
  readonly #staged = new Map<string, string>();

  remove(path: string): void {
    const backup = besides(path);
    fs.renameSync(path, backup);
    this.#backups.push(backup);
    this.#undo.push(() => fs.renameSync(backup, path));
  }

  stage(path: string, { content, access }: FileEntry): void {
    this.#makeFolder(dirname(path));
    const staged = besides(path);
    const descriptor = fs.openSync(staged, 'wx', access ? 0o600 : 0o666);
    this.#undo.push(() => fs.rmSync(staged, { force: true }));
    this.#staged.set(path, staged);
    try {
      fs.writeFileSync(descriptor, content);
      if (access) keepAccess(descriptor, access);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  publish(path: string, replaces: boolean): void {
    const staged = this.#staged.get(path);
    if (!staged) return;
    const backup = replaces ? this.#backUp(path) : undefined;
    fs.renameSync(staged, path);
    // The backup's own removal gives way to its return, so that it survives if that fails.
    if (backup) this.#undo.splice(-1, 1, () => fs.renameSync(backup, path));
    else this.#undo.push(() => fs.unlinkSync(path));
  }

  commit(): void {
    for (const backup of this.#backups) fs.rmSync(backup, { force: true });
  }

  /** Returns a sentence on how it went. */
  rollBack(): string {
    const failures: string[] = [];
    for (const undo of this.#undo.toReversed()) {
      try {
        undo();
      } catch (error) {
        failures.push(messageOf(error));
      }
    }
    return failures.length === 0 ? 'No file was changed.' : `Undoing the rest failed too: ${failures.join('; ')}.`;
  }

  #backUp(path: string): string {
    const backup = besides(path);
    this.#backups.push(backup);
    this.#undo.push(() => fs.rmSync(backup, { force: true }));
    try {
      fs.linkSync(path, backup);
    } catch {
      // Some file systems have no hard links.
      fs.copyFileSync(path, backup);
    }
    return backup;
  }

  #makeFolder(folder: string): void {
    if (fs.existsSync(folder)) {
      if (!fs.statSync(folder).isDirectory()) throw new Error(`${folder} is a file, not a folder`);
      return;
    }
    this.#makeFolder(dirname(folder));
    fs.mkdirSync(folder);
    this.#undo.push(() => fs.rmdirSync(folder));
  }
}

function keepAccess(descriptor: number, { mode, uid, gid }: NonNullable<FileEntry['access']>): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away. It becomes ours, as it would in an editor.
  }
  fs.fchmodSync(descriptor, mode);
}
