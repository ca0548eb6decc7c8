import type { Stats } from 'node:fs';
import { basename } from 'node:path';
import { attempt } from '../errors.js';
import { MAX_NEW_NAMES, realRootOf, type Scan, Scanner, type ScanOptions } from '../listing/scan.js';
import { stillHolds, type Witnesses, witnessesAt } from '../listing/witnesses.js';
import { isBelowAny, parentOf } from '../paths.js';
import { tryLstat } from '../stamp.js';
import { Audit } from './audit.js';
import { type Events, Journal } from './journal.js';

/** For what nothing watches, such as a file that git's config includes. */
const SWEEP_EVERY_MS = 300_000;

const KINDS = ['files', 'links', 'specials', 'folders', 'unreadableFolders', 'ignored'] as const;
export type Names = Pick<Scan, (typeof KINDS)[number]>;

/** How a folder differs from what the last sweep and the news since have said. */
export interface News {
  /** The real path. */
  root: string;
  /** All that there are now. */
  links: ReadonlySet<string>;
  /** Listed files and links that may have other content now. */
  touched: string[];
  /** Take these away first: a name that was looked at anew is in both. */
  removed: Names;
  added: Names;
  /** What happened to ignored files, and in the ignored folders that were covered besides. */
  beyond: Events;
}

const noNames = (): Names => ({ files: [], links: [], specials: [], folders: [], unreadableFolders: [], ignored: [] });
export const hasNames = (names: Names): boolean => KINDS.some((kind) => names[kind].length > 0);

/** A change to one of these may change what is listed anywhere near it. */
const unsettlesListing = (path: string): boolean =>
  path === '' || ['.git', '.gitignore'].includes(basename(path)) || path.includes('\uFFFD');

/**
 * A folder's names, which a watcher keeps up to date, so that a look costs what has changed. Whenever the watcher cannot
 * vouch for that there is no news, and the caller sweeps. One call at a time.
 */
export class View {
  readonly #root: string;
  /** An ignored folder ends in `/`. */
  readonly #kinds = new Map<string, keyof Names>();
  readonly #links = new Set<string>();
  #journal: Journal | undefined;
  #audit: Audit | undefined;
  #wanted = false;
  #hasNoWatcher = false;
  /** Absent while the view is in doubt. */
  #swept: { scanner: Scanner; settings: Witnesses; at: number } | undefined;
  #doubts = 0;

  constructor(root: string) {
    this.#root = root;
  }

  /** Whether a sweep would be followed by news. */
  get isFollowed(): boolean {
    return this.#wanted && !this.#hasNoWatcher && this.#journal?.isOpen !== false;
  }

  /** Whether a sweep is due, at a time when nobody waits for it. */
  get wantsSweep(): boolean {
    return this.isFollowed && (!this.#swept || Date.now() - this.#swept.at > SWEEP_EVERY_MS);
  }

  /** Watches from the next sweep on. That costs as much as a sweep, so a program that looks once or twice should not. */
  follow(): void {
    this.#wanted = true;
  }

  close(): void {
    this.#wanted = false;
    this.#journal?.close();
    this.#journal = undefined;
    this.doubt();
  }

  /** Leaves no news until the next sweep. Whoever fails to take in a sweep or news must call it. */
  doubt(): void {
    this.#swept = undefined;
    this.#audit?.stop();
    this.#doubts++;
  }

  /** Has the next news name a file, whatever the watcher says. */
  suspect(path: string): void {
    this.#journal?.note(path);
  }

  /** Has the next news name every file whose stamp has changed. That costs by the size of the tree. */
  async audit(): Promise<void> {
    if (this.#swept) await this.#audit?.run();
  }

  /** After a sweep or news: the files to read again even if their stamps are the same. */
  takeRewritten(): ReadonlySet<string> {
    return this.#journal?.takeClosed() ?? new Set();
  }

  /** Scans the whole folder. Look at the files only afterwards. */
  async sweep(options: ScanOptions): Promise<Scan> {
    this.doubt();
    const [at, doubts, scanner] = [Date.now(), this.#doubts, new Scanner(this.#root, options)];
    if (this.isFollowed && this.#journal?.root !== scanner.root) {
      this.#journal?.close();
      this.#journal = Journal.open(scanner.root);
      this.#hasNoWatcher = this.#journal === undefined;
    }
    this.#journal?.take();
    // Watched before it is read, the root needs no second look.
    this.#journal?.coverFolder('');
    const scan = await scanner.scanAll();
    this.#kinds.clear();
    this.#links.clear();
    if (!this.#journal?.isOpen) return scan;
    await this.#add({ ...scan, folders: ['', ...scan.folders] }, at);
    const settings = await witnessesAt(scan.settings, at);
    if (doubts !== this.#doubts || !this.#journal) return scan;
    this.#swept = { scanner, settings, at };
    this.#audit = new Audit(this.#journal, at);
    return scan;
  }

  /** Also watches these ignored folders, which were read from `readAt` on, and these ignored files. */
  async cover(folders: readonly string[], readAt: number, files: readonly string[]): Promise<void> {
    await this.#journal?.cover(folders, readAt, files);
  }

  /** All that has happened up to this call. Undefined if that is not known. */
  async news(): Promise<News | undefined> {
    const [swept, doubts, at] = [this.#swept, this.#doubts, Date.now()];
    this.#swept = undefined;
    if (swept) await this.#audit?.keepUp();
    const events = swept && this.#journal?.take();
    if (!swept || !events || [...events.keys()].some(unsettlesListing)) return undefined;
    const { scanner, settings } = swept;
    if (attempt(() => realRootOf(this.#root)) !== scanner.root || !(await stillHolds({ witnesses: settings })))
      return undefined;

    const { fresh, ...news } = this.#sortOut(scanner.root, events);
    if (fresh.length > MAX_NEW_NAMES) return undefined;
    const added = await scanner.scanNames(fresh);
    if (!added || KINDS.some((kind) => added[kind].some(unsettlesListing))) return undefined;
    await this.#add(added, at);
    await this.cover([], at, news.touched);
    if (this.#kinds.size > scanner.maxFiles || !this.#journal?.isOpen || doubts !== this.#doubts) return undefined;
    this.#swept = swept;
    return { ...news, added, root: scanner.root, links: this.#links };
  }

  /** Takes out the names that are gone or must be judged anew. `fresh` are those to judge. */
  #sortOut(root: string, events: Events): Pick<News, 'touched' | 'removed' | 'beyond'> & { fresh: string[] } {
    const news = { touched: new Array<string>(), removed: noNames(), beyond: new Map(), fresh: new Array<string>() };
    const remove = (name: string, kind: keyof Names): void => {
      this.#kinds.delete(name);
      this.#links.delete(name);
      news.removed[kind].push(name);
    };
    const folders = new Set([...events.keys()].filter((path) => this.#kinds.get(path) === 'folders'));
    for (const [path, isNamed] of events) {
      if (isBelowAny(folders, path)) continue;
      if (this.#kinds.get(parentOf(path)) !== 'folders') {
        news.beyond.set(path, isNamed);
        continue;
      }
      const name = this.#kinds.has(path) ? path : `${path}/`;
      const [kind, stats] = [this.#kinds.get(name), tryLstat(`${root}/${path}`)];
      // Whether git lists a path does not depend on its file. But one that came while git ran may only seem ignored.
      if (kind === listedAs(stats)) news.touched.push(path);
      else if (kind === 'ignored' && name === path && !isNamed) news.beyond.set(path, false);
      else {
        if (kind) remove(name, kind);
        if (stats) news.fresh.push(path);
      }
    }
    if (folders.size > 0) for (const [name, kind] of this.#kinds) if (isBelowAny(folders, name)) remove(name, kind);
    return news;
  }

  async #add(names: Names, readAt: number): Promise<void> {
    for (const kind of KINDS) for (const name of names[kind]) this.#kinds.set(name, kind);
    for (const link of names.links) this.#links.add(link);
    await this.cover(names.folders, readAt, [...names.files, ...names.links]);
  }
}

const listedAs = (stats: Stats | undefined): keyof Names | null =>
  stats?.isFile() ? 'files' : stats?.isSymbolicLink() ? 'links' : null;
