import type { Command } from 'commander';
import { exitCodes } from '../exit.js';
import { lines } from '../format/layout.js';
import { formatLoaded, formatUnsupported, formatWishes } from '../format/setup.js';
import { canAsk, confirm } from '../terminal/input.js';
import { print, printJson, printNote, printWarning } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';

interface TrustOptions {
  yes?: boolean;
  dryRun?: boolean;
  revoke?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description(
      "Show this project's hooks, MCP servers and settings, and let them take effect. They run outside the sandbox.",
    )
    .option('-y, --yes', 'do not ask, as when there is no terminal')
    .option('--dry-run', 'only show them, with what is loaded and what is unsupported')
    .option('--revoke', 'take the trust back')
    .option('--json', 'print JSON')
    .action(({ yes, dryRun, revoke, json }: TrustOptions) =>
      withClient(command, async (client) => {
        const cwd = process.cwd();
        let trust = await client.request('workspace/epiphany/trust/read', {});
        const isOpen = trust.wishes.some(({ answer }) => answer !== 'trusted');
        if (!json && !revoke) print(formatWishes(trust.wishes, cwd));
        if (!dryRun && (isOpen || revoke)) {
          if (revoke || yes || json || !canAsk() || (await confirm('Trust these?'))) {
            const answer = revoke ? 'revoke' : 'trust';
            trust = await client.request('workspace/epiphany/trust/set', { digest: trust.digest, answer });
            printNote(revoke ? 'This project is no longer trusted.' : 'These are trusted until they change.');
          } else process.exitCode = exitCodes.negative;
        } else if (!isOpen) printNote('Nothing here waits for trust.');

        const setup = await client.request('workspace/epiphany/setup', {});
        if (json) return printJson({ ...setup, wishes: trust.wishes });
        for (const problem of setup.problems) printWarning(problem);
        print(lines(formatLoaded(setup, trust.wishes, cwd), formatUnsupported(setup.unsupported)));
      }),
    );
}
