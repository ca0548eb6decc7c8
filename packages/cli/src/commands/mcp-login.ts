import { signInToMcpServer } from '@epiphany/mcp-client';
import type { Command } from 'commander';
import { withHarness } from '../harness.js';
import { overridesOf } from '../options.js';
import { openInBrowser } from '../terminal/browser.js';
import { print, printNote } from '../terminal/output.js';

export function defineLogin(command: Command): void {
  command
    .description("Sign in to one of the config's HTTP servers, with OAuth")
    .argument('<name>', 'as in [mcp_servers.NAME]')
    .option('--no-open', 'do not open a browser')
    .action((name: string, { open }: { open: boolean }) =>
      withHarness(async ({ config, home }) => {
        await signInToMcpServer(config.load(), home, name, (address) => {
          printNote('Sign in at this address, in a browser on this machine:');
          print(address.href);
          if (open) openInBrowser(address.href);
        });
        printNote(`Signed in to ${name}.`);
      }, overridesOf(command)),
    );
}
