import { signInToMcpServer } from '@epiphany/mcp-client';
import { Home } from '@epiphany/rollout';
import { ConfigFile } from '@epiphany/settings';
import type { Command } from 'commander';
import { overridesOf } from '../options.js';
import { openInBrowser } from '../terminal/browser.js';
import { print, printNote } from '../terminal/output.js';

export function defineLogin(command: Command): void {
  command
    .description("Sign in to one of the config's HTTP servers, with OAuth")
    .argument('<name>', 'as in [mcp_servers.NAME]')
    .option('--no-open', 'do not open a browser')
    .action(async (name: string, { open }: { open: boolean }) => {
      const home = new Home();
      const config = new ConfigFile(home.path('config.toml'), overridesOf(command));
      await signInToMcpServer(config.loadIn(process.cwd()), home, name, (address) => {
        printNote('Sign in at this address, in a browser on this machine:');
        print(address.href);
        if (open) openInBrowser(address.href);
      });
      printNote(`Signed in to ${name}.`);
    });
}
