import { MAP_PATH } from '@epiphany/code-intel';
import type { Command } from 'commander';
import { lines } from '../format/layout.js';
import { summariseMap } from '../format/state.js';
import { print, printNote, showProgress } from '../terminal/output.js';
import { cyan } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';

const NEXT_STEPS = lines(
  'New threads here start from it. Commit it, so that your team has it too.',
  `  ${cyan('epiphany map show')}    prints it`,
  `  ${cyan('epiphany ui')}          draws it`,
  `  ${cyan('epiphany map check')}   tells when the code has moved on`,
);

export function define(command: Command): void {
  command
    .description(`Draft ${MAP_PATH} from this folder's packages and imports, with no model. It never overwrites a map.`)
    .action(() =>
      withClient(command, async (client) => {
        showProgress('Reading the code…');
        const { map } = await client.request('workspace/epiphany/init', {});
        print(`Wrote ${MAP_PATH}: ${summariseMap(map) || 'it is empty, as no code was found'}`);
        printNote(NEXT_STEPS);
      }),
    );
}
