import type { Command } from 'commander';
import { ago, lines, oneLine } from '../format/layout.js';
import { wholeNumber } from '../options.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { cyan, dim } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';
import { listNearest, markOf, titleOf } from '../threads/find.js';

interface Options {
  all?: boolean;
  archived?: boolean;
  limit: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description("List this folder's threads or, with none, its worktree's, the latest first.")
    .option('--all', 'list the threads of every folder')
    .option('--archived', 'list archived threads instead')
    .option('-n, --limit <number>', 'list at most this many', wholeNumber(1), 25)
    .option('--json', 'print JSON')
    .action(({ all, archived, limit, json }: Options) =>
      withClient(command, async (client) => {
        const found = await listNearest(client, { cwd: all ? undefined : process.cwd(), archived }, limit + 1);
        const threads = found.slice(0, limit);
        if (json) return printJson(threads);
        const rows = threads.map((thread) => {
          const folder = all || thread.cwd !== process.cwd() ? `  ${dim(oneLine(thread.cwd))}` : '';
          const mark = markOf(thread) && dim(`  (${markOf(thread)})`);
          return `${cyan(thread.id)}  ${dim(ago(thread.updatedAt).padEnd(12))}  ${oneLine(titleOf(thread), 70)}${mark}${folder}`;
        });
        print(lines(rows));
        if (found.length > limit) printNote(dim('There are more: raise --limit.'));
        if (found.length === 0)
          printNote(all ? 'No threads.' : 'No threads in this folder. --all lists those of others.');
      }),
    );
  command
    .command('delete')
    .description('Remove threads for good, from recall too. Their files and notes stay')
    .argument('<threads...>', 'their ids')
    .action((ids: string[]) =>
      withClient(command, async (client) => {
        // One wrong id deletes none.
        for (const threadId of ids) await client.request('thread/read', { threadId });
        for (const threadId of new Set(ids)) {
          await client.request('thread/delete', { threadId });
          print(`Deleted ${threadId}`);
        }
      }),
    );
}
