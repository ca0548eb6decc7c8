import type { AppServerClient } from '@epiphany/app-server-protocol';
import { EpiphanyError } from '@epiphany/protocol';
import { type Command, Option } from 'commander';
import { exitCodes } from '../exit.js';
import { count, lines } from '../format/layout.js';
import { formatRewindPreview, formatRewoundFiles } from '../format/timeline.js';
import { THREAD_HELP, wholeNumber } from '../options.js';
import { canAsk, confirm } from '../terminal/input.js';
import { print, printNote, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { requireThread } from '../threads/find.js';
import { undoTurns } from '../threads/rewind.js';

interface Options {
  turns: number;
  yes?: boolean;
  dryRun?: boolean;
  redo?: boolean;
}

async function undo(
  client: AppServerClient,
  threadId: string,
  { turns: numTurns, yes, dryRun }: Options,
): Promise<void> {
  const preview = await client.request('thread/epiphany/previewRewind', { threadId, numTurns });
  print(formatRewindPreview(preview));
  if (dryRun) return;
  if (!yes && !canAsk())
    throw new EpiphanyError('notApproved', 'Nothing was undone, as there is nobody to ask. Add --yes.');
  if (!yes && !(await confirm('Undo? Your pinned rules stay.'))) {
    printNote('Nothing was undone.');
    process.exitCode = exitCodes.negative;
    return;
  }
  const report = await undoTurns(client, threadId, numTurns);
  const summary = `\nTook back ${count(preview.turns.length, 'turn')}. \`epiphany undo --redo\` reverses that.`;
  print(lines(summary, formatRewoundFiles(report, 'Restored')));
}

export function define(command: Command): void {
  command
    .description('Take back turns: conversation, state and files together. Your pinned rules and your own edits stay.')
    .argument('[thread]', THREAD_HELP)
    .option('-n, --turns <number>', 'how many turns to take back', wholeNumber(1), 1)
    .option('-y, --yes', 'do not ask first')
    .option('--dry-run', 'only show what would change')
    .addOption(new Option('--redo', 'reverse the last undo, if no turn has run since').conflicts(['turns', 'dryRun']))
    .action((thread: string | undefined, options: Options) =>
      withClient(command, async (client) => {
        const threadId = await requireThread(client, thread);
        client.on('warning', ({ message }) => printWarning(message));
        if (!options.dryRun) await client.request('thread/resume', { threadId, excludeTurns: true });
        if (!options.redo) return undo(client, threadId, options);
        const report = await client.request('thread/epiphany/redo', { threadId });
        print(lines('Reversed the undo.', formatRewoundFiles(report, 'Restored')));
      }),
    );
}
