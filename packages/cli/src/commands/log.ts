import type { Command } from 'commander';
import { paragraphs } from '../format/layout.js';
import { formatTimelineEntry } from '../format/timeline.js';
import { THREAD_HELP, wholeNumber } from '../options.js';
import { print, printJson } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { requireThread } from '../threads/find.js';
import { collectPages } from '../threads/pages.js';

export function define(command: Command): void {
  command
    .description("Show a thread's turns, the latest first, each with its request, files, checks and state changes.")
    .argument('[thread]', THREAD_HELP)
    .option('-n, --limit <number>', 'show at most this many', wholeNumber(1))
    .option('--json', 'print JSON')
    .action((thread: string | undefined, { limit, json }: { limit?: number; json?: boolean }) =>
      withClient(command, async (client) => {
        const threadId = await requireThread(client, thread);
        const entries = await collectPages(
          (page) => client.request('thread/epiphany/timeline', { threadId, withRewinds: !json, ...page }),
          limit,
        );
        if (json) printJson(entries);
        else print(paragraphs(entries.map(formatTimelineEntry)));
      }),
    );
}
