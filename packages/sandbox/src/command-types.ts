import type { SandboxPolicy } from '@epiphany/protocol';
import type { CopyOrigin } from '@epiphany/workspace';
import type { Loopback } from './confine/namespaces.js';
import type { Hiding } from './confine/read-rules.js';
import type { EnvironmentRules } from './environment.js';
import type { Masks } from './secrets/masks.js';

export interface CommandOptions extends Hiding, EnvironmentRules {
  /** Shell text. */
  command: string;
  cwd: string;
  workspace: string;
  policy: SandboxPolicy;
  /** By default bash, or sh where there is none. */
  shell?: string;
  /** Reads the user's profile first, which is slow. Off by default. */
  login?: boolean;
  /** Runs in a terminal that `write` types into. Without it, standard input is closed. */
  tty?: boolean;
  /** A pipeline fails if any part of it does. */
  pipefail?: boolean;
  /** In the Linux sandbox, it lasts until its background processes have ended, and does not end them. */
  lingers?: boolean;
  /** The indices, as `readParts` gives them, of the parts whose own exit codes are wanted. */
  measured?: number[];
  /** Applied to the output before any of it is kept, cut or passed on. */
  masks?: Masks;
  /** Absolute paths that a confined command cannot write to, even inside a writable root. */
  protectedPaths?: string[];
  /** Where confined commands keep what tools write to their caches. By default it lasts as long as this process. */
  cacheFolder?: string;
  /** The workspace is in this copy. On Linux, a confined command also finds it, read-only, in place of its original. */
  copy?: CopyOrigin | undefined;
  /** By default, a confined command without the network has a loopback to itself. */
  loopback?: Loopback;
  /** For a program to read: standard error is kept apart, and neither stream is tidied. Not with `tty`. */
  raw?: boolean;
  /** Hears the first MiB of output as it arrives, until the command exits. */
  onOutput?: (text: string) => void;
}

export interface Command {
  /** The exit code, or 128 plus the number of the signal that ended it. Does not wait for background processes. */
  readonly exited: Promise<number>;
  readonly exitCode: number | undefined;
  /** That of a `measured` part, if it has run to its end. */
  exitCodeOf(part: number): number | undefined;
  /** A time before such a part began, if it comes after one that may write. */
  startOf(part: number): number | undefined;
  /** Types into the terminal. Throws if the command is running without one. */
  write(chars: string): void;
  /**
   * The output since the last take, as a terminal would end up showing it, in at most `maxBytes`: if need be its start
   * and end, with a note of the cut.
   */
  takeOutput(maxBytes: number): string;
  /** The same of standard error, for a `raw` command. */
  takeErrors(maxBytes: number): string;
  /**
   * The real paths that its processes have so far opened for writing, created, truncated, linked, removed, renamed
   * from or to, or changed the mode of. Undefined where the system cannot tell.
   */
  written(): string[] | undefined;
  /** The folders among those that it renamed, in order. */
  renamed(): [from: string, to: string][];
  /** Whether someone else is known to have changed one of those files after the command was done with it. */
  isOverwritten(path: string): boolean;
  /** Ends the command and everything that it started, even if it has exited itself. */
  kill(): Promise<void>;
}
