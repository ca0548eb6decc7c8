import type { Command } from 'commander';
import { lines } from '../format/layout.js';
import { print, printJson, printNote, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { formatRule } from '../threads/rules.js';

export function define(command: Command): void {
  command
    .description('List your rules, each with its scope: the project, the map, or a thread.')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) =>
      withClient(command, async (client) => {
        const { data, warnings } = await client.request('workspace/epiphany/rules', {});
        for (const warning of warnings) printWarning(warning);
        if (json) return printJson(data);
        print(lines(data.map(formatRule)));
        if (data.length === 0) printNote('No rules. `epiphany pin RULE` adds one.');
      }),
    );
}
