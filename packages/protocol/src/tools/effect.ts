import type { SandboxPolicy } from '../policy.js';
import type { LedgerFile } from '../state.js';

// What a call is about to do, as callbacks see it. Every path is absolute.

export interface EditedFile {
  path: string;
  change: LedgerFile['change'];
  /** Its bytes, where the tool knows them. */
  before?: Uint8Array | undefined;
  after?: Uint8Array | undefined;
}

/** One command, from its start to its end, which may be calls or turns later. */
export interface CommandRun {
  readonly command: string;
  readonly cwd: string;
  readonly policy: SandboxPolicy;
  /** Present once it has started. */
  readonly process?:
    | {
        readonly exitCode: number | undefined;
        written(): string[] | undefined;
        exitCodeOf(part: number): number | undefined;
        startOf(part: number): number | undefined;
        renamed(): [from: string, to: string][];
        isOverwritten(path: string): boolean;
      }
    | undefined;
}

export type Effect =
  | { type: 'read'; paths: string[] }
  /** `paths` are all that it touches, by every name. */
  | { type: 'edit'; paths: string[]; files: EditedFile[] }
  | {
      type: 'command';
      run: CommandRun;
      /** Why it has to run outside the sandbox, if it does. */
      escalation?: string | undefined;
      /** The words by which the user may approve such commands from now on. */
      prefix?: string[] | undefined;
      login?: boolean | undefined;
      /** The tool itself makes evidence of it. */
      isCheck?: boolean;
    }
  /** Waits for a command that is running, and may type into it. */
  | { type: 'attend'; run: CommandRun; typed: string }
  /** A tool of another program's. `asking` is when the user is asked: never, until they allow the tool, or at each call. */
  | {
      type: 'remote';
      server: string;
      tool: string;
      args: unknown;
      readOnly: boolean;
      asking: 'never' | 'untilAllowed' | 'always';
      /** What to ask the user, if this is no MCP server's tool. */
      question?: string;
    };

/** How callbacks have changed a call. */
export interface Adjustment {
  /** A pipeline fails if any part of it does. */
  pipefail?: boolean;
  /** The parts of the script whose own exit codes are wanted. */
  measured?: number[];
}
