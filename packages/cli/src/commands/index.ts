import type { Command } from 'commander';
import { count, dotted } from '../format/layout.js';
import { print, printJson, printNote, showProgress } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';

const NOTES = `
Search indexes words by itself. With [search.embeddings] in your config, this also embeds every chunk that has no
vector yet. It can be stopped at any time, and goes on from there when it is run again.`;

export function define(command: Command): void {
  command
    .option('--prune', 'also remove the vectors that nobody has used for 30 days')
    .option('--json', 'print JSON')
    .addHelpText('after', NOTES)
    .action(({ prune, json }: { prune?: boolean; json?: boolean }) =>
      withClient(command, async (client) => {
        let tenthsTold = -1;
        client.on('workspace/epiphany/indexProgress', ({ done, total }) => {
          const progress = `Embedded ${done.toLocaleString('en')} of ${count(total, 'chunk')}…`;
          const tenths = Math.floor((10 * done) / total);
          if (process.stderr.isTTY) showProgress(progress);
          else if (tenths > tenthsTold) printNote(progress);
          tenthsTold = tenths;
        });
        showProgress('Indexing…');
        const report = await client.request('workspace/epiphany/index', { prune });
        const { indexedFileCount, indexedChunkCount, embeddings } = report.indexSummary;
        if (json) printJson(report);
        if (embeddings?.reason) throw new Error(embeddings.reason);
        if (json) return;
        print(
          dotted(
            `${count(indexedFileCount, 'file')} in ${count(indexedChunkCount, 'chunk')}`,
            embeddings && `${report.embeddedChunkCount.toLocaleString('en')} newly embedded`,
            embeddings && prune && `${count(report.prunedChunkCount, 'vector')} pruned`,
          ),
        );
        if (!embeddings) printNote('Words only. To search by meaning too, add [search.embeddings] to your config.');
      }),
    );
}
