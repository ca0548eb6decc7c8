import type { Command } from 'commander';
import { collect } from '../options.js';
import { print, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { namedThread } from '../threads/find.js';
import { describePinned } from '../threads/rules.js';

export function define(command: Command): void {
  command
    .description(
      'Add a rule for every thread of this project. It survives compaction and undo, and only you can remove it.',
    )
    .argument('<rule>', 'what must hold, such as "Leave db/ alone"')
    .argument('[thread]', 'pin it for this thread alone: its id, or "workspace"')
    .option('--check <command>', 'a command that passes while the rule holds')
    .option('--protect <path>', 'make a file or folder read-only for the agent; repeatable', collect)
    .action(
      (description: string, thread: string | undefined, { check, protect }: { check?: string; protect?: string[] }) =>
        withClient(command, async (client) => {
          const threadId = thread === undefined ? undefined : await namedThread(client, thread);
          const { rule, warnings } = await client.request('workspace/epiphany/pin', {
            description,
            check,
            protect,
            threadId,
          });
          for (const warning of warnings) printWarning(warning);
          print(describePinned(rule, threadId));
        }),
    );
}
