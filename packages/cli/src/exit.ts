import { messageOf } from '@epiphany/protocol';
import { printError } from './terminal/output.js';

export const exitCodes = {
  /** The command ran, and its answer is no: nothing found, a failed check or turn, a stale map. */
  negative: 1,
  /** The command could not do its work: bad usage, bad input, or a fault. */
  error: 2,
  interrupted: 130,
} as const;

export function reportFailure(error: unknown): void {
  const debug = process.env.EPIPHANY_DEBUG && error instanceof Error;
  printError((debug && error.stack) || messageOf(error));
  process.exitCode = exitCodes.error;
}

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Calls `listener` when the process is asked to end. A second request ends it at once. */
export function onStopSignal(listener: () => void): void {
  let asked = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (asked) process.exit(exitCodes.interrupted);
      asked = true;
      listener();
    });
  }
}

/** Resolves when the process is asked to end. */
export const stopSignal = (): Promise<void> => new Promise((resolve) => onStopSignal(resolve));
