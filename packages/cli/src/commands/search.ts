import { messageOf } from '@epiphany/protocol';
import { showMap, type Workspace } from '@epiphany/thread-state';
import type { Command } from 'commander';
import { exitCodes } from '../exit.js';
import { formatResults } from '../format/search.js';
import { withHarness, workspaceHere } from '../harness.js';
import { collect, overridesOf, wholeNumber, workspacePath } from '../options.js';
import { argumentOrStdin } from '../terminal/input.js';
import { print, printJson, printNote, printWarning } from '../terminal/output.js';
import { dim } from '../terminal/style.js';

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

/** The map only adds node ids to the results, so a broken one does not stop a search. */
const mapIfSound = (workspace: Workspace) =>
  showMap(workspace).catch((error: unknown) => {
    printWarning(messageOf(error));
    return undefined;
  });

export function define(command: Command): void {
  command
    .argument('[query...]', 'a path, a symbol, a question or a whole report (default, or "-": read it from stdin)')
    .option('-n, --limit <number>', 'how many results (default: 10, at most 50)', wholeNumber(1))
    .option('--in <path>', 'search only this file or folder (repeatable)', collect)
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[], options: Options) => {
      const query = await argumentOrStdin(words.length > 0 ? words.join(' ') : undefined, 'query');
      const search = { limit: options.limit, pathPrefixes: options.in?.map(workspacePath) };
      await withHarness(async (harness) => {
        const workspace = workspaceHere(harness);
        const retrieval = await workspace.retrieve(query, search, (await mapIfSound(workspace)) ?? undefined);
        // Printed here, so that the answer does not wait for the index to be saved.
        if (options.json) printJson(retrieval);
        else print(formatResults(retrieval.results, query));
        if (retrieval.results.length === 0) {
          printNote('Nothing found.');
          process.exitCode = exitCodes.negative;
        }
        for (const note of retrieval.notes ?? []) printNote(dim(note));
      }, overridesOf(command));
    });
}
