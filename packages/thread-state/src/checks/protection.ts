import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  clip,
  type CommandRun,
  type EpiphanyThreadState as State,
  type Invariant,
  isInside,
  someOf,
} from '@epiphany/protocol';
import { declaredWrites, readParts } from '@epiphany/sandbox';
import { attempt, realPath, tryLstat } from '@epiphany/workspace';

const MAX_NAMED = 5;

interface Guarded {
  rule: Invariant;
  /** As the rule gives it. */
  name: string;
  /** The link itself, if it is one, and where it leads. */
  places: string[];
}

const namesOf = (file: string): string[] => [
  ...new Set([join(realPath(dirname(file)), basename(file)), realPath(file)]),
];
/** Some file systems ignore case, and how an accent is encoded. */
const folded = (path: string): string => path.normalize('NFC').toLowerCase();

/** A path as the disk spells it, since a mount needs that, and a rule may have other letter case or stray spaces. */
function asOnDisk(path: string): string {
  if (tryLstat(path) || dirname(path) === path) return path;
  const [folder, name] = [asOnDisk(dirname(path)), basename(path)];
  const alike = attempt(() => readdirSync(folder))?.filter((entry) => folded(entry) === folded(name.trim())) ?? [];
  return join(folder, alike.includes(name) ? name : (alike[0] ?? name));
}

const named = ({ description }: Invariant): string => `the user's rule ${JSON.stringify(clip(description, 200))}`;

/** The files and folders that the user's rules make read-only. */
export class Protection {
  readonly #guarded: Guarded[];

  constructor(
    state: State | undefined,
    private readonly top: string,
  ) {
    this.#guarded = (state?.invariants ?? []).flatMap((rule) =>
      (rule.origin === 'user' ? (rule.protect ?? []) : []).map((name) => ({
        rule,
        name,
        places: namesOf(asOnDisk(resolve(top, name.replaceAll('\\', '/')))),
      })),
    );
  }

  /** Absolute. */
  get paths(): string[] {
    return this.#guarded.flatMap(({ places }) => places);
  }

  /** For the user, who is asked to let a command out of the sandbox. */
  get warning(): string | undefined {
    const all = this.#guarded.map(({ name, rule }) => `${name} (${JSON.stringify(clip(rule.description, 80))})`);
    const list = someOf(all, MAX_NAMED);
    return all.length > 0 ? `Outside the sandbox it can change what your rules protect: ${list}.` : undefined;
  }

  /** The rules that protect any of these changed paths. A new link to a protected file has not changed it. */
  rulesOver(files: readonly string[]): Invariant[] {
    return [...new Set(this.#hits(files, { followsLinks: false }).map(({ rule }) => rule))];
  }

  /** Why these absolute paths may not be written, if they may not. */
  refusal(files: readonly string[], nameOf = (file: string) => relative(this.top, file) || '.'): string | undefined {
    const [hit] = this.#hits(files);
    return (
      hit &&
      `${nameOf(hit.file)} is read-only under ${named(hit.rule)}. Do the work without changing it, or tell the user why you cannot.`
    );
  }

  /** The same for a command whose text says that it writes there. */
  async refusalOfCommand({ command, cwd }: Pick<CommandRun, 'command' | 'cwd'>): Promise<string | undefined> {
    if (this.#guarded.length === 0) return undefined;
    // What removes or moves a folder takes all that is in it.
    const removed = (await readParts(command, cwd)).parts.flatMap(({ words, folder }) => {
      const [tool, ...names] = words.slice(words[0] === 'git' ? 1 : 0).filter((word) => !word.startsWith('-'));
      const taken = tool === 'rm' ? names : tool === 'mv' ? names.slice(0, -1) : [];
      return taken.map((name) => namesOf(resolve(folder, name))[0] ?? name);
    });
    const lost = this.paths.filter((place) => removed.some((path) => isInside(path, place)));
    return this.refusal([...(await declaredWrites(command, cwd)).paths, ...lost]);
  }

  /** For the model, if a command's output shows that the sandbox refused a write, perhaps on a rule's account. */
  explain(output: string): string[] {
    const lines = output.match(/^.*(read-only file system|resource busy|not permitted).*$/gim)?.join('\n') ?? '';
    return this.#guarded
      .filter(({ name }) => lines.includes(basename(name)))
      .slice(0, MAX_NAMED)
      .map(({ name, rule }) => `${name} is read-only under ${named(rule)}.`);
  }

  #hits(files: readonly string[], { followsLinks = true } = {}): { file: string; rule: Invariant }[] {
    if (this.#guarded.length === 0) return [];
    return files.flatMap((file) => {
      const names = namesOf(file)
        .slice(0, followsLinks ? undefined : 1)
        .map(folded);
      const holds = (place: string): boolean => names.some((name) => isInside(folded(place), name));
      return this.#guarded.filter(({ places }) => places.some(holds)).map(({ rule }) => ({ file, rule }));
    });
  }
}
