import { resolveInside } from '@epiphany/workspace';
import { readInside } from '../read-inside.js';
import { Lines } from './lines.js';
import { restamp } from './stamp.js';

const MAX_MEGABYTES = 8;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const KEPT_FILES = 64;

/** One look at the workspace. Its files are let go with it, so that no text stays in memory between reads. */
export class Reading {
  readonly #root: string;
  readonly #recent = new Map<string, Lines | undefined>();

  constructor(root: string) {
    this.#root = root;
  }

  /** What is at a path; `outside` if it leaves the workspace. */
  kind(path: string): 'file' | 'folder' | 'none' | 'outside' {
    const file = resolveInside(this.#root, path);
    return file === undefined ? 'outside' : restamp(file).kind;
  }

  /** Why no ref can be anchored at a path, if so. */
  problem(path: string): string | undefined {
    const file = resolveInside(this.#root, path);
    if (file === undefined) return 'leads out of the workspace. Name a file inside it.';
    const { kind, size } = restamp(file);
    return kind === 'file' && size > MAX_BYTES ? `is over ${MAX_MEGABYTES} MB. Name its folder instead.` : undefined;
  }

  lines(path: string): Lines | undefined {
    if (this.#recent.has(path)) return this.#recent.get(path);
    if (this.#recent.size === KEPT_FILES) this.#recent.clear();
    const bytes = readInside(this.#root, path, MAX_BYTES);
    const lines = bytes && new Lines(bytes);
    this.#recent.set(path, lines);
    return lines;
  }
}
