import { type Command, Option } from 'commander';
import { exitCodes } from '../exit.js';
import { formatState } from '../format/state.js';
import { THREAD_HELP } from '../options.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { requireThread } from '../threads/find.js';

export function define(command: Command): void {
  command
    .argument('[thread]', THREAD_HELP)
    .option('--json', 'print the whole state as JSON')
    .addOption(new Option('--prompt', 'print the exact block that the model gets').conflicts('json'))
    .addHelpText('after', '\nExits 1 if the thread is plain, and so has no state.')
    .action((thread: string | undefined, { json, prompt }: { json?: boolean; prompt?: boolean }) =>
      withClient(command, async (client) => {
        const threadId = await requireThread(client, thread);
        const { epiphanyState } = await client.request('thread/epiphany/read', { threadId });
        if (json) printJson(epiphanyState);
        if (!epiphanyState) {
          printNote(`Thread ${threadId} is plain: it has no state. \`epiphany update\` gives it one.`);
          process.exitCode = exitCodes.negative;
        } else if (prompt) {
          print((await client.request('thread/epiphany/prompt', { threadId })).prompt ?? '');
        } else if (!json) {
          print(formatState(epiphanyState));
        }
      }),
    );
}
