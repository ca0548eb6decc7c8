import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { type SymbolRelation, symbolRelationSchema, type SymbolResult } from '@epiphany/protocol';
import { type Command, Option } from 'commander';
import { exitCodes } from '../exit.js';
import { lines, oneLine } from '../format/layout.js';
import { formatPlace, fromHere } from '../format/search.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { showIndexing, withClient } from '../threads/connect.js';

const EXAMPLES = `
Examples:
  epiphany symbols Session.save               where it is defined
  epiphany symbols save -r references         where the name is used
  epiphany symbols src/session.ts             the file's outline
  epiphany symbols src/session.ts -r imports  what the file imports

References are found by name, not by type. Exits 1 if nothing is found.`;

interface Options {
  relation?: SymbolRelation;
  in?: string;
  json?: boolean;
}

function queryOf(root: string, subject: string, { relation, in: within }: Options) {
  const workspacePath = (path: string): string => relative(root, path) || '.';
  const isFile = subject.length < 256 && statSync(subject, { throwIfNoEntry: false })?.isFile();
  return relation === 'outline' || (isFile && (relation === undefined || relation === 'imports'))
    ? { relation: relation ?? 'outline', path: workspacePath(subject) }
    : { relation: relation ?? 'definitions', name: subject, path: within && workspacePath(within) };
}

function formatSymbol({ path, lineStart, kind, name, text, byWord }: SymbolResult): string {
  const found = text === undefined ? `${dim(kind)} ${oneLine(name)}` : oneLine(text);
  return `${formatPlace(path, lineStart)}  ${found}${byWord ? dim('  (by word)') : ''}`;
}

export function define(command: Command): void {
  command
    .argument('<name-or-file>', "a symbol's name, plain or qualified, or a file")
    .addOption(
      new Option('-r, --relation <relation>', "what to list (default: a name's definitions, a file's outline)").choices(
        symbolRelationSchema.options,
      ),
    )
    .option('--in <path>', 'look for a name only in this file or folder')
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (subject: string, options: Options) => {
      const { root, query, answer } = await withClient(command, async (client) => {
        showIndexing(client);
        const { cwd } = await client.request('workspace/epiphany/read', {});
        const asked = queryOf(cwd, subject, options);
        return { root: cwd, query: asked, answer: await client.request('workspace/epiphany/symbols', asked) };
      });
      if (options.json) printJson(answer);
      else print(lines(fromHere(root, answer.results).map(formatSymbol)));
      if (answer.results.length === 0) {
        printNote(`Found no ${query.relation} for ${oneLine(subject)}.`);
        process.exitCode = exitCodes.negative;
      }
      for (const note of answer.notes ?? []) printNote(dim(note));
    });
}
