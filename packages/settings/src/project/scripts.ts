import { readFileSync } from 'node:fs';
import { extname, isAbsolute, join, relative, resolve } from 'node:path';
import { attempt, realPath, relativeInside, tryStat } from '@epiphany/workspace';
import { filesUnder } from '../files/read.js';
import { digestOf } from './trust.js';

const SCRIPT = /\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|lua|go|jar)$/i;
const MAX_HASHED_BYTES = 4 * 2 ** 20;
const ENTERS = /(?:\bcd|\bpushd|\s-C|--directory|--prefix|--cwd|--dir)[\s=]+(?:["']([^"']+)["']|([^\s;&|)]+))/g;
const MAX_ENTERED = 8;

/** A variable or a substitution before a `/` is taken for the project, unless it is the user's home. */
const rooted = (command: string): string =>
  command.replace(/["']?(\$\w+|\$\{[^}]{0,200}\}|\$\([^)]{0,200}\))(["']?)\//g, (all, variable: string) => {
    const start = /^\$\{?HOME\}?$/.test(variable) ? '~/' : './';
    return /^["'].*[^"']\/$/.test(all) ? `"${start}` : start;
  });

/** The words of a command that could be paths. */
function pathsIn(command: string): string[] {
  const text = rooted(command);
  const bare = text.replaceAll('\\ ', '\0').split(/[\s"'`;&|<>()=]+/);
  const words = new Set([...bare.map((word) => word.replaceAll('\0', ' ')), ...text.split(/["'\n]/)]);
  // What a command writes to is no script of its.
  for (const [, word = ''] of text.matchAll(/(?:>|\b(?:tee(?: -a)?|touch) )\s*["']?([^\s"';&|)]+)/g))
    words.delete(word);
  for (const [, name = ''] of text.matchAll(/\s-m\s+([\w.]+)/g))
    for (const end of ['.py', '/__init__.py', '/__main__.py']) words.add(name.replaceAll('.', '/') + end);
  return [...words];
}

function fingerprintOf(path: string): string | undefined {
  const stats = tryStat(path);
  if (!stats?.isFile() || !(SCRIPT.test(path) || !extname(path) || stats.mode & 0o100)) return undefined;
  return digestOf(
    stats.size > MAX_HASHED_BYTES ? [stats.size, stats.ctimeMs] : (attempt(() => readFileSync(path)) ?? null),
  );
}

/** One look at a project's scripts. They run outside the sandbox, so whoever changes one must not inherit its trust. */
export class Scripts {
  readonly #seen = new Map<string, string | undefined>();

  readonly #top: string;

  constructor(top: string) {
    this.#top = realPath(top);
  }

  /** A digest of the scripts that a command names, and of all in a hooks folder that it names, which may import each other. */
  of(command: string, ...cwds: string[]): string {
    const named = this.#resolved(pathsIn(command), command, cwds);
    const folders = new Set(named.flatMap((name) => /^(.*\/)?hooks\//.exec(name)?.[0] ?? []));
    const files = [...named, ...folders].map((name) => [name, this.#look(join(this.#top, name))]);
    return digestOf(files.filter(([, fingerprint]) => fingerprint));
  }

  /** Whether a command that runs in any project names a script of this one. A full path is the user's own choice. */
  areNamedBy(command: string): boolean {
    const paths = pathsIn(command).filter((word) => !isAbsolute(word) && (word.includes('/') || SCRIPT.test(word)));
    return this.#resolved(paths, command, []).some((name) => this.#look(join(this.#top, name)));
  }

  /** All that the words could mean, from the project's top: a command may start them there, or go elsewhere first. */
  #resolved(words: string[], command: string, cwds: string[]): string[] {
    const starts = [...cwds.map((cwd) => realPath(cwd)), this.#top];
    const entered = [...rooted(command).matchAll(ENTERS)]
      .slice(0, MAX_ENTERED)
      .map(([, quoted, bare]) => quoted ?? bare ?? '');
    const bases = new Set(starts.flatMap((start) => [start, ...entered.map((name) => resolve(start, name))]));
    return [
      ...new Set(
        [...bases].flatMap((base) => words.flatMap((word) => relativeInside(this.#top, resolve(base, word)) || [])),
      ),
    ];
  }

  #look(path: string): string | undefined {
    const ofFolder = (): string =>
      digestOf(filesUnder(path, SCRIPT).map((file) => [relative(path, file), this.#look(file)]));
    if (!this.#seen.has(path)) this.#seen.set(path, path.endsWith('/') ? ofFolder() : fingerprintOf(path));
    return this.#seen.get(path);
  }
}
