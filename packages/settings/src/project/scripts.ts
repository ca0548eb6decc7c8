import { readFileSync, statSync } from 'node:fs';
import { extname, join, relative, resolve } from 'node:path';
import { attempt, relativeInside } from '@epiphany/workspace';
import { filesUnder } from '../files/read.js';
import { digestOf } from './trust.js';

const SCRIPT = /\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|lua|go|jar)$/i;
const MAX_HASHED_BYTES = 4 * 2 ** 20;

/** The words of a command that could be paths. A variable or a substitution before a `/` is taken for the project. */
function pathsIn(command: string): string[] {
  const rooted = command.replace(/["']?(\$\w+|\$\{[^}]{0,200}\}|\$\([^)]{0,200}\))(["']?)\//g, (all) =>
    /^["'].*[^"']\/$/.test(all) ? '"./' : './',
  );
  const bare = rooted.replaceAll('\\ ', '\0').split(/[\s"'`;&|<>()=]+/);
  const words = new Set([...bare.map((word) => word.replaceAll('\0', ' ')), ...rooted.split(/["'\n]/)]);
  // What a command writes to is no script of its.
  for (const [, word = ''] of rooted.matchAll(/(?:>|\b(?:tee(?: -a)?|touch) )\s*["']?([^\s"';&|)]+)/g))
    words.delete(word);
  return [...words];
}

function fingerprintOf(path: string): string | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats?.isFile() || !(SCRIPT.test(path) || !extname(path) || stats.mode & 0o100)) return undefined;
  return digestOf(
    stats.size > MAX_HASHED_BYTES ? [stats.size, stats.ctimeMs] : (attempt(() => readFileSync(path)) ?? null),
  );
}

/** One look at a project's scripts. They run outside the sandbox, so whoever changes one must not inherit its trust. */
export class Scripts {
  readonly #seen = new Map<string, string | undefined>();

  /** A digest of the scripts that a command names, and of all in a hooks folder that it names, which may import each other. */
  of(folder: string, command: string): string {
    const named = pathsIn(command).flatMap((word) => relativeInside(folder, word) || []);
    const folders = new Set(named.flatMap((name) => /^(.*\/)?hooks\//.exec(name)?.[0] ?? []));
    const files = [...named, ...folders].map((name) => [name, this.#look(join(resolve(folder), name))]);
    return digestOf(files.filter(([, fingerprint]) => fingerprint));
  }

  #look(path: string): string | undefined {
    const ofFolder = (): string =>
      digestOf(filesUnder(path, SCRIPT).map((file) => [relative(path, file), this.#look(file)]));
    if (!this.#seen.has(path)) this.#seen.set(path, path.endsWith('/') ? ofFolder() : fingerprintOf(path));
    return this.#seen.get(path);
  }
}
