export type Change = 'added' | 'modified' | 'deleted';

/** One thing that a command's text says it will write. */
export interface Claim {
  /** As the command spells it; absolute once the script has been read. */
  path: string;
  /** Also all that lies below the path. */
  deep?: boolean;
  /** The kinds of change that it can make. By default, any. `mode` is one of the permissions alone. */
  changes?: readonly (Change | 'mode')[];
  /** Only the files whose names match. */
  names?: RegExp;
  /** Only the files that this folder has too. */
  copiedFrom?: string;
  /** If that is a folder, also what it held. */
  movedFrom?: string;
  /** Only the files that end up as git's index has them. */
  fromIndex?: boolean;
  /** It is written once and in an instant, so a second change is someone else's. */
  atOnce?: boolean;
}

/** A command whose words are known. A word that is not, such as a substitution, is left out of its operands. */
export interface Invocation {
  args: readonly (string | undefined)[];
  /** The whole script, in which a here-document may hold a patch. */
  script: string;
  isFolder: (path: string) => boolean;
  /** The top of the repository. */
  top: () => string;
}

export type Rule = (invocation: Invocation) => Claim[];

export interface Arguments {
  operands: (string | undefined)[];
  /** Whether one of these options was given: `-i` also in `-ni` and `-i.bak`, and `--write` also in `--write=1`. */
  has: (...options: string[]) => boolean;
  valueOf: (...options: string[]) => string | undefined;
}

/** `valued` are the options that take a value, with spaces between them. */
export function readArguments(args: Invocation['args'], valued = ''): Arguments {
  const takesValue = new Set(valued.split(' '));
  const options = new Map<string, string | undefined>();
  const operands: Arguments['operands'] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at];
    if (arg === '--') {
      operands.push(...args.slice(at + 1));
      break;
    }
    if (arg === undefined || !/^-./.test(arg)) operands.push(arg);
    else if (arg.startsWith('--') || takesValue.has(arg)) {
      const [, name = arg, value] = /^([^=]+)=(.*)$/s.exec(arg) ?? [];
      options.set(name, value ?? (takesValue.has(name) ? args[++at] : undefined));
    } else {
      for (let letter = 1; letter < arg.length; letter++) {
        const [name, rest] = [`-${arg[letter]}`, arg.slice(letter + 1)];
        options.set(name, takesValue.has(name) ? rest || args[++at] : rest);
        // What follows `-i` may be the suffix of a backup.
        if (takesValue.has(name) || (name === '-i' && /^\W/.test(rest))) break;
      }
    }
  }
  return {
    operands,
    has: (...names) => names.some((name) => options.has(name)),
    valueOf: (...names) => names.map((name) => options.get(name)).find(Boolean),
  };
}

export const claimsOf = (paths: readonly (string | undefined)[], how: Omit<Claim, 'path'> = {}): Claim[] =>
  paths.flatMap((path) => (path ? [{ ...how, path }] : []));
