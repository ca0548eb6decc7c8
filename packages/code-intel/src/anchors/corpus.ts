import { posix } from 'node:path';
import { listFiles, Pace, WorkspaceError } from '@epiphany/workspace';
import { readInside } from '../read-inside.js';
import { MAX_HOLDERS, type Print } from './fingerprint.js';
import { Lines } from './lines.js';
import { restamp, type Stamp } from './stamp.js';

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_CANDIDATES = 40;
/** A new file changes its folder's stamp, but a folder with no listed file has none here: so a listing also expires. */
const LISTING_LIFE_MS = 10_000;

/** Where else some code may be. */
export interface Elsewhere {
  /** The files that hold at least half of its marked lines, likeliest first. */
  paths: string[];
  /** How many hold them all. */
  holders: number;
}

/** The hash of every line in the workspace, four bytes each. It is built only when code is anchored or has left its file. */
export class Corpus {
  /** Rises whenever any file's lines change. */
  version = 0;
  readonly #root: string;
  #files = new Map<string, { stamp: Stamp; hashes: Int32Array }>();
  #folders = new Map<string, Stamp>();
  #listedAt = -Infinity;

  constructor(root: string) {
    this.#root = root;
  }

  async refresh(): Promise<void> {
    if (this.#isCurrent()) return;
    const paths = await this.#list();
    const previous = this.#files;
    this.#files = new Map();
    let changed = paths.length !== previous.size;
    await Pace.each(paths, (path) => {
      const known = previous.get(path);
      const stamp = restamp(`${this.#root}/${path}`, known?.stamp);
      this.#files.set(path, stamp === known?.stamp ? known : { stamp, hashes: this.#hash(path) });
      changed ||= stamp !== known?.stamp;
    });
    if (changed) this.version++;
  }

  /** One scan serves all the prints. `path` is each one's own file. */
  elsewhere(sought: { print: Print; path: string }[]): Elsewhere[] {
    const marksOf = (print: Print): number[] => [print.head, ...print.marks].filter((mark) => mark !== 0);
    const filesOf = new Map(sought.flatMap(({ print }) => marksOf(print).map((mark) => [mark, new Set<string>()])));
    for (const [path, { hashes }] of this.#files) for (const hash of hashes) filesOf.get(hash)?.add(path);
    return sought.map(({ print, path: from }) => {
      const marks = marksOf(print);
      const hits = new Map<string, number>();
      for (const path of marks.flatMap((mark) => [...(filesOf.get(mark) ?? [])]))
        hits.set(path, (hits.get(path) ?? 0) + 1);
      hits.delete(from);
      const paths = [...hits]
        .map(([path, count]) => ({ path, score: count + (posix.basename(path) === posix.basename(from) ? 1.5 : 0) }))
        .filter(({ score }) => score * 2 >= marks.length)
        .sort((a, b) => b.score - a.score)
        .slice(0, MAX_CANDIDATES)
        .map(({ path }) => path);
      const holders = [...hits.values()].filter((count) => count === marks.length).length;
      return { paths, holders: Math.min(holders, MAX_HOLDERS) };
    });
  }

  #isCurrent(): boolean {
    if (performance.now() - this.#listedAt > LISTING_LIFE_MS) return false;
    for (const [path, stamp] of this.#folders) if (restamp(`${this.#root}/${path}`, stamp) !== stamp) return false;
    for (const [path, { stamp }] of this.#files) if (restamp(`${this.#root}/${path}`, stamp) !== stamp) return false;
    return true;
  }

  async #list(): Promise<string[]> {
    const startedAt = Date.now();
    const { files } = await listFiles(this.#root).catch((error: unknown) => {
      // In a tree too large to list, anchors still follow code within its file.
      if (error instanceof WorkspaceError) return { files: [] };
      throw error;
    });
    this.#folders = new Map();
    for (const path of files) {
      for (let folder = posix.dirname(path); !this.#folders.has(folder); folder = posix.dirname(folder)) {
        this.#folders.set(folder, restamp(`${this.#root}/${folder}`, undefined, startedAt));
      }
    }
    if (files.length === 0) this.#folders.set('.', restamp(this.#root));
    this.#listedAt = performance.now();
    return files;
  }

  #hash(path: string): Int32Array {
    const bytes = readInside(this.#root, path, MAX_FILE_BYTES);
    return bytes ? new Lines(bytes).hashes : new Int32Array();
  }
}
