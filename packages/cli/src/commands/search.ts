import { resolve } from 'node:path';
import type { Command } from 'commander';
import { exitCodes } from '../exit.js';
import { formatResults, fromHere } from '../format/search.js';
import { collect, wholeNumber } from '../options.js';
import { argumentOrStdin } from '../terminal/input.js';
import { print, printJson, printNote, printWarning } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { showIndexing, withClient } from '../threads/connect.js';

const EXAMPLES = `
Examples:
  epiphany search replay state after a rollback
  epiphany search parseConfig --in src --limit 3
  epiphany search < bug-report.txt

It needs no model, key or config. Exits 1 if nothing is found.`;

interface Options {
  limit?: number;
  in?: string[];
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[query...]', 'a path, a symbol, a question or a whole report (default, or "-": read it from stdin)')
    .option('-n, --limit <number>', 'how many results (default: 10, at most 50)', wholeNumber(1))
    .option('--in <path>', 'search only this file or folder (repeatable)', collect)
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[], options: Options) => {
      const query = await argumentOrStdin(words.length > 0 ? words.join(' ') : undefined, 'query');
      const search = { limit: options.limit, pathPrefixes: options.in?.map((path) => resolve(path)) };
      await withClient(command, async (client) => {
        showIndexing(client);
        const { mapError, ...retrieval } = await client.request('workspace/epiphany/retrieve', { query, ...search });
        if (mapError) printWarning(mapError);
        // Printed here, so that the answer does not wait for the index to be saved.
        if (options.json) printJson(retrieval);
        else print(formatResults(fromHere(retrieval.indexSummary.workspaceRoot, retrieval.results), query));
        if (retrieval.results.length === 0) {
          printNote('Nothing found.');
          process.exitCode = exitCodes.negative;
        }
        for (const note of retrieval.notes ?? []) printNote(dim(note));
      });
    });
}
