import type { Command } from 'commander';
import { exitCodes } from '../exit.js';
import { formatHit } from '../format/memory.js';
import { wholeNumber } from '../options.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';

export function define(command: Command): void {
  command
    .description("Search all that this project's threads said and saw. Exits 1 if nothing matches.")
    .argument('[query...]', 'a question, or a few words')
    .option('--id <id>', 'print the whole text of a hit')
    .option('-n, --limit <number>', 'list at most this many', wholeNumber(1))
    .option('--json', 'print JSON')
    .action((words: string[], { id, limit, json }: { id?: string; limit?: number; json?: boolean }) =>
      withClient(command, async (client) => {
        const found = await client.request('workspace/epiphany/recall', { query: words.join(' '), id, limit });
        const { results } = found;
        if (results.length === 0) process.exitCode = exitCodes.negative;
        if (json) return printJson(found);
        if (id) return print(results[0]?.excerpt ?? '');
        print(results.map(formatHit).join('\n\n'));
        printNote(results.length === 0 ? 'Nothing matches.' : dim('`epiphany recall --id ID` prints a hit in full.'));
      }),
    );
}
