import { selfAndParents } from '@epiphany/workspace';

const MAX_NAMES = 100;

/** The folders that a command renamed. */
export class Renames {
  readonly #sources = new Set<string>();
  readonly #sourcesOf = new Map<string, string[]>();

  constructor(renames: readonly (readonly [from: string, to: string])[]) {
    for (const [from, to] of renames) {
      this.#sources.add(from);
      if (!this.#sourcesOf.get(to)?.push(from)) this.#sourcesOf.set(to, [from]);
    }
  }

  tookAway(file: string): boolean {
    return foldersOf(file).some((folder) => this.#sources.has(folder));
  }

  /** The paths that a file may have had before. */
  earlierNames(file: string): string[] {
    const names = new Set([file]);
    for (const name of names) {
      if (names.size > MAX_NAMES) break;
      for (const folder of foldersOf(name))
        for (const source of this.#sourcesOf.get(folder) ?? []) names.add(source + name.slice(folder.length));
    }
    return [...names].slice(1);
  }
}

const foldersOf = (file: string): string[] => selfAndParents(file).slice(1);
