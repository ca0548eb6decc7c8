import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { clip, type CommandRun } from '@epiphany/protocol';
import { type DeclaredWrites, declaredWrites } from '@epiphany/sandbox';
import { changeOf, type FileDelta, relativeInside } from '@epiphany/workspace';

const LABEL_LENGTH = 80;

export const labelOf = (command: string): string => clip(command.trim().replace(/\s+/g, ' '), LABEL_LENGTH);
export const whileRunning = (label: string): string => `changed while \`${label}\` ran`;

/** Whether a command's text accounts for a delta of this file. */
export const declares = (declared: DeclaredWrites, file: string, delta: FileDelta, exactly = false): boolean =>
  declared.covers(file, delta.before?.oid === delta.after?.oid ? 'mode' : changeOf(delta), { exactly });

/** What one command did in a stretch of time. */
export interface Testimony {
  /** The real paths that the system saw it write. Undefined where the system cannot tell. */
  traced: string[] | undefined;
  wrote(file: string, delta: FileDelta): boolean;
}

function changedAt(path: string): number | undefined {
  try {
    return lstatSync(path).ctimeMs;
  } catch {
    return undefined;
  }
}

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

  get declared(): Promise<DeclaredWrites> {
    return (this.#declared ??= declaredWrites(this.run.command, this.run.cwd));
  }

  /**
   * Begins a stretch of time, and returns how to hear of it at its end. A write counts only in the stretch in which
   * it was made: a server that once wrote a file did not write all that is later saved there.
   */
  async begin({ attended }: { attended: boolean }): Promise<(root: string) => Testimony> {
    const declared = await this.declared;
    const untouched = (this.#untouched ??= new Map(declared.paths.map((path) => [path, changedAt(path)])));
    const spent = new Set(declared.paths.filter((path) => changedAt(path) !== untouched.get(path)));
    const earlier = new Set(this.run.process?.written());
    return (root) => {
      const written = this.run.process?.written()?.filter((path) => !earlier.has(path));
      if (!written)
        return {
          traced: undefined,
          wrote: (file, delta) => !spent.has(file) && declares(declared, file, delta, !attended),
        };
      const paths = new Set(written);
      // A folder that was renamed stands for all that is in it.
      const wrote = (file: string): boolean => paths.has(file) || (file !== '/' && wrote(dirname(file)));
      return { traced: written.filter((path) => this.#isWork(root, path)), wrote };
    };
  }

  /** Elsewhere a command writes only its temporary files and caches. */
  #isWork(root: string, path: string): boolean {
    const others = this.run.policy.type === 'workspaceWrite' ? this.run.policy.writableRoots : [];
    return [root, ...others].some((folder) => relativeInside(folder, path) !== undefined);
  }
}
