import { closeSync, constants, openSync } from 'node:fs';
import { Pace } from '../pace.js';
import { isBelowAny } from '../paths.js';
import { isSettled, tryLstat } from '../stamp.js';
import { IN, type Inotify, inotify } from './inotify.js';
import { isLocal, mountsIn } from './mounts.js';

const OF_NAMES = IN.CREATE | IN.DELETE | IN.MOVED_FROM | IN.MOVED_TO;
const OF_FOLDER = OF_NAMES | IN.ATTRIB | IN.MOVE_SELF;
/** A file has a watch of its own, since a write through a hard link elsewhere tells its folder nothing. */
const OF_FILE = IN.MODIFY | IN.CLOSE_WRITE | IN.ATTRIB | IN.MOVE_SELF;
/** The rest of the user's watches are for their editor and their servers. */
const SHARE_OF_LIMIT = 1 / 3;
const MAX_PENDING = 50_000;

/** By path, whether the name came or went. Otherwise the thing that has the name has changed. */
export type Events = Map<string, boolean>;

const journals = new Set<Journal>();
/** By watch, how many paths in all journals have it. */
const uses = new Map<number, number>();

/** Says for sure which of the paths that it covers may have changed, or else that it cannot tell. */
export class Journal {
  readonly #watches = new Map<string, number>();
  readonly #paths = new Map<number, string[]>();
  #events: Events = new Map();
  #closedFiles = new Set<string>();
  #movedFolders = new Set<string>();
  #mounts = new Map<string, string>();
  #hasOverflowed = false;
  #heardMarker = false;

  /** `root` is a real path. Undefined where nothing can be watched. */
  static open(root: string): Journal | undefined {
    const queue = inotify();
    return queue && new Journal(root, queue);
  }

  private constructor(
    readonly root: string,
    private readonly queue: Inotify,
  ) {
    journals.add(this);
  }

  /** A journal closes itself when it finds that it cannot be relied on. */
  get isOpen(): boolean {
    return journals.has(this);
  }

  get paths(): string[] {
    return [...this.#watches.keys()];
  }

  close(): void {
    journals.delete(this);
    this.#forget(() => true);
  }

  /**
   * What has happened since the last call, up to this very moment. Whoever gets a path must cover it again, with all
   * below it, and whoever gets undefined must cover everything.
   */
  take(): Events | undefined {
    try {
      return this.isOpen ? this.#take() : undefined;
    } catch {
      this.close();
      return undefined;
    }
  }

  /** The files that a writer has closed since the last call. A write through memory may have left their stamps alone. */
  takeClosed(): Set<string> {
    const files = this.#closedFiles;
    // Those that were closed since the last `take` belong to the next.
    this.#closedFiles = new Set([...files].filter((path) => this.#events.has(path)));
    return files;
  }

  /** Watches folders, each after its parent, that were read from `readAt` on, and files that are yet to be read. */
  async cover(folders: readonly string[], readAt: number, files: readonly string[]): Promise<void> {
    await Pace.each(folders, (folder) => {
      if (!this.coverFolder(folder)) return;
      // It may have gained a name between the reading and the watch.
      const stats = tryLstat(`${this.root}/${folder}`);
      if (!stats || !isSettled(stats, readAt)) this.note(folder);
    });
    await Pace.each(files, (file) => void this.#watch(file, OF_FILE));
  }

  /**
   * Watches the names in a folder that is yet to be read, and with `writes` also what is written to its files by
   * those names. False if it was watched already.
   */
  coverFolder(folder: string, { writes = false } = {}): boolean {
    return this.#watch(folder, OF_FOLDER | (folder === '' ? IN.OPEN : 0) | (writes ? IN.MODIFY : 0));
  }

  note(path: string, isNamed = false): void {
    if (this.#events.size >= MAX_PENDING) this.#hasOverflowed = true;
    else if (isNamed || !this.#events.has(path)) this.#events.set(path, isNamed);
  }

  #take(): Events | undefined {
    const rootWatch = this.#watches.get('');
    const isSameRoot = rootWatch !== undefined && rootWatch === this.queue.add(this.root, IN.OPEN);
    this.#drain();
    // Opening the root is a marker that writes nothing. A queue that does not bring it back is not to be believed.
    this.#heardMarker = false;
    closeSync(openSync(this.root, constants.O_RDONLY | constants.O_DIRECTORY));
    this.#drain();
    if (isSameRoot && !this.#heardMarker && !this.#hasOverflowed) throw new Error('The watcher is silent.');

    const [events, moved, mounts] = [this.#events, this.#movedFolders, mountsIn(this.root)];
    const isWhole = isSameRoot && !this.#hasOverflowed && String(mounts) === String([...this.#mounts]);
    [this.#events, this.#movedFolders, this.#mounts] = [new Map(), new Set(), new Map(mounts)];
    this.#hasOverflowed = false;
    // A watch follows its inode, wherever that went, and not the name.
    for (const [path, isNamed] of events) if (isNamed) this.#unwatch(path);
    if (!isWhole || moved.size > 0) this.#forget((path) => !isWhole || isBelowAny(moved, path));
    return isWhole ? events : undefined;
  }

  #drain(): void {
    this.queue.drain((watch, mask, name) => {
      for (const journal of journals) journal.#hear(watch, mask, name);
    });
  }

  #hear(watch: number, mask: number, name: string): void {
    if (mask & IN.OVERFLOW) this.#hasOverflowed = true;
    for (const watched of this.#paths.get(watch) ?? []) {
      const path = watched && name ? `${watched}/${name}` : watched + name;
      const isNamed = (mask & (OF_NAMES | IN.MOVE_SELF | IN.IGNORED)) !== 0;
      if (mask & IN.OPEN) this.#heardMarker ||= path === '';
      else this.note(path, isNamed);
      if (mask & IN.CLOSE_WRITE && !name && this.#closedFiles.size < MAX_PENDING) this.#closedFiles.add(path);
      if (isNamed && mask & IN.ISDIR && !(mask & IN.CREATE)) this.#movedFolders.add(path);
    }
  }

  /** Whether it had no watch before. */
  #watch(path: string, mask: number): boolean {
    if (this.#watches.has(path)) return false;
    try {
      if (this.isOpen) this.#add(path, mask);
    } catch {
      this.close();
    }
    return true;
  }

  #add(path: string, mask: number): void {
    const file = path ? `${this.root}/${path}` : this.root;
    const watch = this.queue.add(file, mask);
    if (watch === undefined) return;
    this.#watches.set(path, watch);
    this.#paths.set(watch, this.#paths.get(watch)?.concat(path) ?? [path]);
    uses.set(watch, (uses.get(watch) ?? 0) + 1);
    if (uses.size > this.queue.limit * SHARE_OF_LIMIT) throw new Error('There is too much to watch.');
    const isMount = path === '' || (this.#mounts.size > 0 && [...this.#mounts.values()].includes(path));
    if (isMount && !isLocal(file)) throw new Error(`${file} can change with no event.`);
  }

  #unwatch(path: string): void {
    const watch = this.#watches.get(path);
    if (watch === undefined) return;
    this.#watches.delete(path);
    const others = this.#paths.get(watch)?.filter((other) => other !== path) ?? [];
    if (others.length > 0) this.#paths.set(watch, others);
    else this.#paths.delete(watch);
    const left = (uses.get(watch) ?? 1) - 1;
    if (left > 0) return void uses.set(watch, left);
    uses.delete(watch);
    this.queue.remove(watch);
  }

  #forget(matches: (path: string) => boolean): void {
    for (const path of this.#watches.keys()) if (matches(path)) this.#unwatch(path);
  }
}
