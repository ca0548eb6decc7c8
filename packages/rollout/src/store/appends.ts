import { relative } from 'node:path';
import { Journal, realPath } from '@epiphany/workspace';

/** Tells which rollouts under a folder were written, so that a list need not look at the others. */
export class Appends {
  readonly #journal: Journal | undefined;

  constructor(private readonly root: string) {
    this.#journal = Journal.open(realPath(root));
  }

  /** For each folder, before it is read. */
  readonly cover = (folder: string): void => {
    const journal = this.#journal;
    if (!journal) return;
    const name = relative(this.root, folder);
    // A watch does not follow a link.
    if (name === relative(journal.root, realPath(folder))) journal.coverFolder(name, { writes: true });
    else journal.close();
  };

  /** Those since the last call. Undefined if a file came or went, or if there is no telling. */
  take(): string[] | undefined {
    const events = realPath(this.root) === this.#journal?.root ? this.#journal.take() : undefined;
    if (!events || [...events.values()].includes(true)) return undefined;
    return [...events.keys()].map((name) => `${this.root}/${name}`);
  }

  close(): void {
    this.#journal?.close();
  }
}
