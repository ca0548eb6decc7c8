import type { Command } from 'commander';
import { oneLine } from '../format/layout.js';
import { print } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';

export function define(command: Command): void {
  command
    .description('Remove a rule from the project, from its map and from every thread.')
    .argument('<id>', 'as `epiphany rules` lists it')
    .action((id: string) =>
      withClient(command, async (client) => {
        const { rule } = await client.request('workspace/epiphany/unpin', { id });
        print(oneLine(`Unpinned ${rule.id}: ${rule.description}`));
      }),
    );
}
