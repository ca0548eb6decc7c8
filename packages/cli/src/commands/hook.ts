import type { Command } from 'commander';
import { runHook } from '../hook/run.js';

/** Only for a command line with options. A bare `epiphany hook` starts in `hook/start.ts`. */
export function define(command: Command): void {
  // Bad usage would exit with 2, and so block the host.
  command
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => {
      await runHook();
    });
}
