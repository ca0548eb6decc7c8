import { EpiphanyError } from '@epiphany/protocol';
import type { Command } from 'commander';
import { THREAD_HELP, wholeNumber } from '../options.js';
import { parseJson, readStdin } from '../terminal/input.js';
import { print, printJson, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { findThread } from '../threads/find.js';

const EXAMPLE = `echo '{"objective": "Ship the parser"}' | epiphany update`;

async function readPatch(): Promise<unknown> {
  const text = await readStdin();
  if (!text.trim()) throw new EpiphanyError('invalidParams', `There is no patch on stdin. Try: ${EXAMPLE}`);
  return parseJson(text, 'The patch');
}

export function define(command: Command): void {
  command
    .description("Change a thread's state with a JSON patch from stdin. If the folder has no thread, this starts one.")
    .argument('[thread]', THREAD_HELP)
    .option('--expected-revision <number>', 'refuse unless the state is at this revision', wholeNumber(0))
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nA patch is a partial state, and applies whole or not at all. For example:\n  ${EXAMPLE}`)
    .action(
      async (thread: string | undefined, { expectedRevision, json }: { expectedRevision?: number; json?: boolean }) => {
        const patch = await readPatch();
        await withClient(command, async (client) => {
          const existing = await findThread(client, thread);
          const threadId = existing ?? (await client.request('thread/start', { source: 'cli' })).thread.id;
          const result = await client.request('thread/epiphany/update', { threadId, patch, expectedRevision });
          for (const warning of result.warnings) printWarning(warning);
          if (json) printJson({ threadId, ...result });
          else
            print(
              `Thread ${threadId} is at revision ${result.revision}: ${result.changedFields.join(', ') || 'no change'}`,
            );
        });
      },
    );
}
