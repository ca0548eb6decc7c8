import { dirname } from 'node:path';
import type { WriteDetail } from './messages.js';

const MAX_PATHS = 250_000;
const MAX_CHARACTERS = 32 * 1024 * 1024;

/** The paths that one command wrote. It holds all of them or none. */
export class WriteLog {
  #paths: Set<string> | undefined = new Set();
  #characters = 0;
  /** The folders that it renamed, in order. */
  readonly renames: [from: string, to: string][] = [];
  /** By folder, how many renames there were up to the last that concerned it. */
  readonly #renamedAt = new Map<string, number>();
  readonly #seals = new Map<string, { seal: string; renames: number }>();
  readonly #linked = new Set<number>();

  /** Without a path, a write was missed. */
  add(path?: string, { seal, renamedTo, linked }: WriteDetail = {}): void {
    if (!this.#paths) return;
    if (path && seal) return void this.#seals.set(path, { seal, renames: this.renames.length });
    if (path) this.#seals.delete(path);
    if (linked) this.#linked.add(linked);
    if (path && renamedTo) {
      const count = this.renames.push([path, renamedTo]);
      this.#renamedAt.set(path, count).set(renamedTo, count);
      if (count > MAX_PATHS) return this.add();
    }
    if (path && this.#paths.has(path)) return;
    this.#characters += path?.length ?? 0;
    if (path && this.#paths.size < MAX_PATHS && this.#characters <= MAX_CHARACTERS) this.#paths.add(path);
    else this.#paths = undefined;
  }

  /** How the command left a file, unless it may since have reached it by another name. */
  sealOf(path: string, inode?: number): string | undefined {
    const found = this.#seals.get(path);
    if (!found || (inode !== undefined && this.#linked.has(inode))) return undefined;
    for (let folder = path; folder !== '/'; folder = dirname(folder))
      if ((this.#renamedAt.get(folder) ?? 0) > found.renames) return undefined;
    return found.seal;
  }

  get paths(): string[] | undefined {
    return this.#paths && [...this.#paths];
  }
}
