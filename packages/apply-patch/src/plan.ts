import { dirname, relative, resolve } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { diffHunks } from './diff.js';
import { type Entry, type FileEntry, placeOf, readEntry, sameEntry, targetOf } from './disk.js';
import { applyHunks } from './edit.js';
import { PatchError } from './errors.js';
import { MAX_TOTAL_BYTES, MEBIBYTE } from './limits.js';
import { type Operation, parsePatch } from './parse.js';

export interface PlannedChange {
  /** Absolute. */
  path: string;
  /** Adding a file that exists is an `update`. */
  kind: 'add' | 'delete' | 'update';
  movePath?: string;
  before: Buffer | null;
  after: Buffer | null;
  /** Unified hunks for an update; the file's text for an add or a delete. */
  diff: string;
}

export interface Write {
  path: string;
  before: Entry;
  after: Entry;
}

export interface PatchPlan {
  /** For people, in the patch's order. A file that a move would overwrite shows as deleted first. */
  changes: PlannedChange[];
  /** Every absolute path that the patch would touch, and where it really lies if a link leads elsewhere. */
  paths: string[];
  /** For `applyPlan`: the net effect on each file. */
  writes: Write[];
  /** What whoever asked for it should hear once it is applied. */
  notes: string[];
}

/** Is given the real path of each file that is read, and throws if its content must not be used. */
type ReadGuard = (path: string) => void;

/** Parses a patch and works out its effect, writing nothing. Throws `PatchError`. */
export async function planPatch(text: string, cwd: string, guard?: ReadGuard): Promise<PatchPlan> {
  const draft = new Draft(cwd, guard);
  const changes = parsePatch(text).flatMap((operation) => {
    try {
      return planOperation(operation, cwd, draft);
    } catch (error) {
      if (error instanceof PatchError) throw error;
      throw new PatchError(`${operation.path} could not be read: ${messageOf(error)}`, { cause: error });
    }
  });
  return draft.plan(changes);
}

/** The plan that gives one file the content that `change` makes of its present one, which is null if it is absent. */
export function planContent(name: string, cwd: string, change: (before: Buffer | null) => Buffer): PatchPlan {
  if (name.endsWith('/')) throw new PatchError(`${name} is a folder. Name a file; its folders are made as needed.`);
  const draft = new Draft(cwd);
  const path = pathOf(cwd, name);
  const file = draft.read(path);
  const content = change(file?.content ?? null);
  draft.write(path, { ...file, content });
  return draft.plan([describe(path, file?.content ?? null, content)]);
}

/** Refuses a name that would be taken otherwise than it was meant. */
function pathOf(cwd: string, name: string): string {
  if (name.startsWith('~/'))
    throw new PatchError(`${name}: only a shell expands ~. Give an absolute path, or ./${name} for a folder named ~.`);
  return resolve(cwd, name);
}

function planOperation(operation: Operation, cwd: string, draft: Draft): PlannedChange[] {
  const path = pathOf(cwd, operation.path);

  if (operation.kind === 'delete') {
    const entry = draft.remove(path);
    if (!entry) throw new PatchError(`${operation.path} cannot be deleted: there is no file at ${path}.`);
    return [describe(path, 'link' in entry ? Buffer.from(entry.link) : entry.content, null)];
  }

  const file = draft.read(path);
  if (operation.kind === 'add') {
    const content = Buffer.from(operation.text);
    draft.write(path, { ...file, content });
    return [describe(path, file?.content ?? null, content)];
  }

  if (!file) {
    throw new PatchError(
      `${operation.path} cannot be updated: there is no file at ${path}. Check the path, or use "*** Add File".`,
    );
  }
  const edited = { ...file, content: applyHunks(file.content, operation.hunks, operation.path) };
  const change = describe(path, file.content, edited.content);
  const movePath = pathOf(cwd, operation.movePath ?? path);
  if (movePath === path) {
    draft.write(path, edited);
    return [change];
  }
  draft.remove(path);
  const overwritten = draft.read(movePath);
  draft.write(movePath, edited);
  return [...(overwritten ? [describe(movePath, overwritten.content, null)] : []), { ...change, movePath }];
}

function describe(path: string, before: Buffer | null, after: Buffer | null): PlannedChange {
  const text = (content: Buffer | null): string =>
    content?.includes(0) ? `(binary, ${content.length} bytes)\n` : (content?.toString() ?? '');
  if (!before) return { path, kind: 'add', before, after, diff: text(after) };
  if (!after) return { path, kind: 'delete', before, after, diff: text(before) };
  return { path, kind: 'update', before, after, diff: diffHunks(before.toString(), after.toString()) };
}

/** The disk as the operations so far would leave it. Files go by their real place, so two names for one file agree. */
class Draft {
  readonly paths = new Set<string>();
  readonly #writes = new Map<string, Write>();
  #bytes = 0;

  constructor(
    private readonly cwd: string,
    private readonly guard?: ReadGuard,
  ) {}

  read(path: string): FileEntry | null {
    const { after } = this.#follow(path);
    return after && 'content' in after ? after : null;
  }

  write(path: string, file: FileEntry): void {
    const write = this.#follow(path);
    write.after = file;
    this.#count(file);
    this.#touch(path, write);
  }

  /** Removes a link itself, not its target. */
  remove(path: string): Entry {
    const write = this.#at(placeOf(path));
    const removed = write.after;
    write.after = null;
    this.#touch(path, write);
    return removed;
  }

  plan(changes: PlannedChange[]): PatchPlan {
    const writes = [...this.#writes.values()].filter(({ before, after }) => !sameEntry(before, after));
    for (const { path, after } of writes) if (after) this.#checkFolders(path);
    // To write in place would reach whatever shares the file, such as a package manager's store outside the sandbox.
    const notes = writes
      .filter(({ after }) => after && 'content' in after && (after.links ?? 1) > 1)
      .map(
        ({ path }) =>
          `${relative(this.cwd, path)} was a hard link, and is now a file of its own. Its other names keep the old content.`,
      );
    return { changes, paths: [...this.paths], writes, notes };
  }

  #touch(path: string, write: Write): void {
    this.paths.add(path);
    // A link above the working folder is only another name for that folder, and adds no path.
    if (write.path !== resolve(targetOf(resolve(this.cwd)), relative(this.cwd, path))) this.paths.add(write.path);
  }

  #checkFolders(path: string): void {
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
      if (this.#writes.get(folder)?.after) throw new PatchError(`${path} cannot be written: ${folder} is a file.`);
    }
  }

  #follow(path: string): Write {
    const write = this.#at(placeOf(path));
    return write.after && 'link' in write.after ? this.#at(targetOf(path)) : write;
  }

  #at(path: string): Write {
    let write = this.#writes.get(path);
    if (!write) {
      const before = readEntry(path);
      if (before && 'content' in before) this.guard?.(path);
      this.#count(before);
      write = { path, before, after: before };
      this.#writes.set(path, write);
    }
    return write;
  }

  #count(entry: Entry): void {
    if (entry && 'content' in entry) this.#bytes += entry.content.length;
    if (this.#bytes > MAX_TOTAL_BYTES) {
      throw new PatchError(`The patch reads and writes over ${MAX_TOTAL_BYTES / MEBIBYTE} MiB of files. Split it.`);
    }
  }
}
