import type { Command } from 'commander';
import { THREAD_HELP } from '../options.js';
import { print, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { findThread, namedThread, WORKSPACE } from '../threads/find.js';
import { pinning } from '../threads/rules.js';

export function define(command: Command): void {
  command
    .description(
      "Add an invariant of yours, which survives compaction and undo. In a folder with no thread, it goes to the workspace's.",
    )
    .argument('<rule>', 'what must hold, such as "Leave db/ alone"')
    .argument('[thread]', THREAD_HELP)
    .option('--check <command>', 'a command that passes while the rule holds')
    .action((rule: string, thread: string | undefined, { check }: { check?: string }) =>
      withClient(command, async (client) => {
        const { id, patch } = pinning(rule, check);
        const threadId = (await findThread(client, thread)) ?? (await namedThread(client, WORKSPACE));
        const { warnings } = await client.request('thread/epiphany/update', { threadId, patch });
        for (const warning of warnings) printWarning(warning);
        print(`Pinned as ${id}, on thread ${threadId}`);
      }),
    );
}
