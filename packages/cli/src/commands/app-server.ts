import { listen, serveStdio } from '@epiphany/app-server';
import type { Command } from 'commander';
import { stopSignal } from '../exit.js';
import { overridesOf } from '../options.js';
import { printNote } from '../terminal/output.js';
import { withServer } from '../threads/connect.js';

const TOKEN_VARIABLE = 'EPIPHANY_TOKEN';

async function serve(overrides: string[], address?: { host: string; port: number }): Promise<void> {
  // The token opens the server, so the commands that the server runs must not inherit it.
  const token = process.env[TOKEN_VARIABLE] || undefined;
  delete process.env[TOKEN_VARIABLE];
  await withServer(overrides, async (server) => {
    if (!address) return Promise.race([serveStdio(server), stopSignal()]);
    const listener = await listen(server, { ...address, token });
    const stopped = stopSignal();
    printNote(`Listening on ${listener.url}`);
    await stopped;
    await listener.close();
  });
}

export const runBare = () => serve([]);

export function define(command: Command): void {
  command
    .option('--listen <url>', 'stdio:// or ws://HOST:PORT, where port 0 picks a free one', 'stdio://')
    .addHelpText('after', `\nOff loopback, set ${TOKEN_VARIABLE}; clients then send it as a bearer token.`)
    .action(() => {
      const { listen: url } = command.opts<{ listen: string }>();
      const config = overridesOf(command);
      if (url === 'stdio://') return serve(config);
      const [, ipv6, host = ipv6, port] = /^ws:\/\/(?:\[([\da-f:.]+)\]|([^/:@]+)):(\d+)\/?$/i.exec(url) ?? [];
      if (!host || Number(port) > 65_535) command.error('error: --listen takes stdio:// or ws://HOST:PORT');
      return serve(config, { host, port: Number(port) });
    });
}
