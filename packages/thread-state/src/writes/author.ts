import { clip, type CommandRun } from '@epiphany/protocol';
import { type DeclaredWrites, declaredWrites, isReadOnlyCommand } from '@epiphany/sandbox';
import {
  changeOf,
  type FileDelta,
  indexEntriesAround,
  isAsIndexed,
  relativeInside,
  tryLstat,
} from '@epiphany/workspace';
import { Renames } from './renames.js';
import { watchForSecondWrites } from './second-writes.js';

const LABEL_LENGTH = 80;
const STAGES = /\bgit\b[^;&|\n]* (add|stage|commit)\b/;

export const labelOf = (command: string): string => clip(command.trim().replace(/\s+/g, ' '), LABEL_LENGTH);
export const whileRunning = (label: string): string => `changed while \`${label}\` ran`;
export const unseenBeyond = (label: string): string => `What \`${label}\` wrote outside the project could not be seen.`;

/** Whether a command's text accounts for a delta of this file. */
export const declares = (
  declared: DeclaredWrites,
  file: string,
  delta: FileDelta,
  options?: Parameters<DeclaredWrites['covers']>[2],
): boolean => declared.covers(file, delta.before?.oid === delta.after?.oid ? 'mode' : changeOf(delta), options);

/** What one command did in a stretch of time. */
export interface Testimony {
  /** The real paths that the system saw it write. Undefined where the system cannot tell. */
  traced: string[] | undefined;
  /** Why it may have changed files that nobody looked at. */
  beyond: string | undefined;
  /** `earlierAt` gives the blob id that a changed file had before. A rename covers only what its source held. */
  wrote(file: string, delta: FileDelta, earlierAt: (file: string) => string | undefined): boolean;
}

const changedAt = (path: string): number | undefined => tryLstat(path)?.ctimeMs;

/** A command as the possible author of changes: by what the system saw it write, or else by what its text says. */
export class Author {
  readonly label: string;
  #declared: Promise<DeclaredWrites> | undefined;
  /** When each declared path had last changed before the command began. */
  #untouched: Map<string, number | undefined> | undefined;

  constructor(private readonly run: CommandRun) {
    this.label = labelOf(run.command);
  }

  get running(): boolean {
    return this.run.process !== undefined && this.run.process.exitCode === undefined;
  }

  get isTraced(): boolean {
    return this.run.process?.written() !== undefined;
  }

  /** Every real path that the system has seen it write. */
  get written(): string[] {
    return this.run.process?.written() ?? [];
  }

  get declared(): Promise<DeclaredWrites> {
    return (this.#declared ??= declaredWrites(this.run.command, this.run.cwd));
  }

  /**
   * Begins a stretch of time, and returns how to hear of it at its end. A write counts only in the stretch in which
   * it was made: a server that once wrote a file did not write all that is later saved there.
   */
  async begin({ attended }: { attended: boolean }): Promise<(root: string) => Promise<Testimony>> {
    const byText = await this.#beginByText(attended);
    const earlier = new Set(this.run.process?.written());
    const earlierRenames = this.run.process?.renamed().length;
    return async (root) => {
      const { process, policy } = this.run;
      const written = process?.written()?.filter((path) => !earlier.has(path));
      const isConfined =
        policy.type === 'workspaceWrite' ? policy.writableRoots.length === 0 : policy.type === 'readOnly';
      if (!process || !written) {
        const roams = process && !isConfined && !(await isReadOnlyCommand(this.run.command));
        const beyond = roams ? unseenBeyond(this.label) : undefined;
        return { traced: undefined, beyond, wrote: await byText() };
      }
      const paths = new Set(written);
      const renames = new Renames(process.renamed().slice(earlierRenames));
      const far = written.find((path) => !this.#isWork(root, path));
      return {
        traced: written.filter((path) => this.#isWork(root, path)),
        beyond: far && `\`${this.label}\` wrote outside the project, as to ${far}.`,
        wrote: (file, delta, earlierAt) => {
          if (paths.has(file)) return !process.isOverwritten(file);
          const emptied = (): boolean =>
            delta.path.endsWith('/') && written.some((path) => path.startsWith(`${file}/`));
          if (!delta.after) return renames.tookAway(file) || emptied();
          return renames.earlierNames(file).some((name) => paths.has(name) || earlierAt(name) === delta.after?.oid);
        },
      };
    };
  }

  async #beginByText(attended: boolean): Promise<() => Promise<Testimony['wrote']>> {
    const declared = await this.declared;
    const untouched = (this.#untouched ??= new Map(declared.paths.map((path) => [path, changedAt(path)])));
    const spent = new Set(declared.paths.filter((path) => changedAt(path) !== untouched.get(path)));
    const firstIndex = await indexEntriesAround(declared.fromIndex);
    const isOver = (): boolean => this.run.process?.exitCode !== undefined;
    const secondWrites = watchForSecondWrites(attended ? declared.atOnce : [], isOver);
    return async () => {
      for (const file of secondWrites()) spent.add(file);
      const lastIndex = await indexEntriesAround(declared.fromIndex);
      // A command that stages files may have put the user's into the index.
      const index = STAGES.test(this.run.command) ? firstIndex : lastIndex;
      const renames = new Renames(attended ? declared.renames : []);
      return (file, delta, earlierAt) => {
        const { after } = delta;
        const isAsInIndex = after ? isAsIndexed(index, file, after.oid) : firstIndex.has(file) && !lastIndex.has(file);
        if (spent.has(file)) return false;
        if (declares(declared, file, delta, { exactly: !attended, isAsInIndex })) return true;
        const cameFrom = (name: string): boolean =>
          earlierAt(name)
            ? earlierAt(name) === after?.oid || [name, file].some((path) => declared.covers(path, 'modified'))
            : declared.covers(name, 'added');
        return after !== null && renames.earlierNames(file).some(cameFrom);
      };
    };
  }

  /** Elsewhere a command writes only its temporary files and caches. */
  #isWork(root: string, path: string): boolean {
    const others = this.run.policy.type === 'workspaceWrite' ? this.run.policy.writableRoots : [];
    return [root, ...others].some((folder) => relativeInside(folder, path) !== undefined);
  }
}
