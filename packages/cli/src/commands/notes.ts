import type { Command } from 'commander';
import { lines } from '../format/layout.js';
import { formatNote } from '../format/memory.js';
import { print, printJson, printNote, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';

export function define(command: Command): void {
  command.description('List, add, edit or delete the facts that this project remembers.');
  command
    .command('list', { isDefault: true })
    .description('List the notes, oldest first')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) =>
      withClient(command, async (client) => {
        const { data, warnings } = await client.request('workspace/epiphany/notes', {});
        for (const warning of warnings) printWarning(warning);
        if (json) return printJson(data);
        print(lines(data.map(formatNote)));
        if (data.length === 0)
          printNote('No notes. The agent saves them as it works, and `epiphany notes add TEXT` adds one.');
      }),
    );
  command
    .command('add')
    .description('Save a fact; with code named, it is shown when that code is read')
    .argument('<text>')
    .option('--path <path>', 'the file or folder that it is about')
    .option('--symbol <name>', 'the function or class that it is about')
    .action((text: string, { path, symbol }: { path?: string; symbol?: string }) =>
      withClient(command, async (client) =>
        print(`Saved ${(await client.request('workspace/epiphany/saveNote', { text, path, symbol })).note.id}`),
      ),
    );
  command
    .command('edit')
    .description('Reword a note, which is then no longer stale')
    .argument('<id>')
    .argument('<text>')
    .action((id: string, text: string) =>
      withClient(command, async (client) =>
        print(`Saved ${(await client.request('workspace/epiphany/saveNote', { id, text })).note.id}`),
      ),
    );
  command
    .command('delete')
    .description('Delete a note, from the map too')
    .argument('<id>')
    .action((id: string) =>
      withClient(command, async (client) =>
        print(`Deleted ${(await client.request('workspace/epiphany/deleteNote', { id })).note.id}`),
      ),
    );
}
