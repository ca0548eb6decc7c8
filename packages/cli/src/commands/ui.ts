import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { listen } from '@epiphany/app-server';
import { EpiphanyError } from '@epiphany/protocol';
import type { Command } from 'commander';
import { stopSignal } from '../exit.js';
import { overridesOf, wholeNumber } from '../options.js';
import { openInBrowser } from '../terminal/browser.js';
import { print, printNote } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { connect, withServer } from '../threads/connect.js';
import { namedThread } from '../threads/find.js';

/** The build puts the page beside the bundle. */
const assets = fileURLToPath(new URL('web', import.meta.url));

export function define(command: Command): void {
  command
    .description('Serve the page on loopback, and print its address. Whoever has that address can run commands as you.')
    .argument('[thread]', 'a thread\'s id, or "workspace", to open the page on')
    .option('--port <number>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 0)
    .option('--no-open', 'do not open a browser')
    .action(async (thread: string | undefined, { port, open }: { port: number; open: boolean }) => {
      if (!existsSync(assets))
        throw new EpiphanyError('notFound', `The page is not in ${assets}. Build Epiphany again.`);
      await withServer(overridesOf(command), async (server) => {
        const query = thread ? `&thread=${encodeURIComponent(await namedThread(await connect(server), thread))}` : '';
        const token = randomBytes(24).toString('base64url');
        const listener = await listen(server, { host: '127.0.0.1', port, token, assets });
        const stopped = stopSignal();
        print(listener.url + query);
        printNote(dim('Ctrl+C stops the server.'));
        if (open) openInBrowser(listener.url + query);
        await stopped;
        await listener.close();
      });
    });
}
