import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Secret, secretsAmong, secretsInFile } from '@epiphany/sandbox';
import { attempt, isEnvFile, isSettled } from '@epiphany/workspace';

const PROFILES = ['.profile', '.bash_profile', '.bashrc', '.zshenv', '.zprofile', '.zshrc', '.env'];
/** Git's ignore rules are no guide here: they are what usually covers a `.env`. */
const NOT_THE_USERS = /^(\.git|node_modules|\.?venv|site-packages|__pycache__|target|\.cache|\.tox|Library)$/;
const MAX_FOLDERS = 10_000;
/** The nearest folders are looked into at every call. The rest get at most a twentieth of the time. */
const NEAR_FOLDERS = 100;

/** Undefined for what is missing, or has changed too lately to tell. */
function stampOf(path: string): number | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return stats && isSettled(stats, Date.now()) ? stats.ctimeMs : undefined;
}

function entriesOf(folder: string): { folders: string[]; files: string[] } {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const paths = (chosen: typeof entries): string[] => chosen.map(({ name }) => join(folder, name));
  return {
    folders: paths(entries.filter((entry) => entry.isDirectory() && !NOT_THE_USERS.test(entry.name))),
    files: paths(entries.filter((entry) => !entry.isDirectory() && isEnvFile(entry.name))),
  };
}

/** Finds the secrets of our environment, the user's shell profiles, and the `.env` files under some folders. */
export class SecretFinder {
  readonly #folders = new Map<string, { stamp: number | undefined; folders: string[] }>();
  readonly #files = new Map<string, number | undefined>();
  #environment = '';
  #nextWalkAt = 0;

  /** `passOver` is a folder not to look into. */
  constructor(
    private readonly roots: readonly string[],
    private readonly passOver: string,
  ) {}

  /** The secrets of whatever has changed since the last call. */
  *news(): Iterable<Secret> {
    const environment = JSON.stringify(process.env);
    if (environment !== this.#environment) yield* secretsAmong(process.env);
    this.#environment = environment;
    this.#walk();
    for (const path of new Set([...PROFILES.map((name) => join(homedir(), name)), ...this.#files.keys()])) {
      const stamp = stampOf(path);
      if (stamp === undefined || stamp !== this.#files.get(path)) yield* secretsInFile(path);
      this.#files.set(path, stamp);
    }
  }

  #walk(): void {
    const start = performance.now();
    const isFirst = this.#folders.size === 0;
    const isDue = start >= this.#nextWalkAt;
    const limit = isDue ? MAX_FOLDERS : NEAR_FOLDERS;
    // The nearest first, in case there are too many.
    const queue = new Set(this.roots);
    for (const folder of queue) {
      const stamp = stampOf(folder);
      let known = this.#folders.get(folder);
      if (!known || stamp === undefined || stamp !== known.stamp) {
        const { folders, files } = entriesOf(folder);
        for (const path of files) if (!this.#files.has(path)) this.#files.set(path, undefined);
        known = { stamp, folders };
        this.#folders.set(folder, known);
      }
      for (const inner of known.folders) if (queue.size < limit && inner !== this.passOver) queue.add(inner);
    }
    // The first walk lists every folder, and so says nothing of what the next will cost.
    if (isDue && !isFirst) this.#nextWalkAt = start + 20 * (performance.now() - start);
  }
}
