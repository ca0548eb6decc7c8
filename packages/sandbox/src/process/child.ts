import { constants } from 'node:os';

export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** Receives standard output and standard error, in the order written. */
  onBytes: (bytes: Buffer) => void;
  /** Receives standard error instead. A terminal has only one stream. */
  onErrorBytes?: (bytes: Buffer) => void;
  /** The command has ended and its output has been delivered. Only the first call counts. */
  onExit: (exitCode: number) => void;
  /** Called with the leader of the new process group, as soon as there is one. */
  onStart: (pid: number) => void;
  /** Called once that leader is gone. */
  onEnd: () => void;
}

export interface Child {
  /** Absent if standard input is closed. */
  write?: (chars: string) => void;
}

/** For a wrapper that gave no trailer, and so was killed along with its command. */
export const exitCodeOf = (code: number | null, signal: NodeJS.Signals | null): number =>
  signal ? 128 + constants.signals[signal] : code || 1;
