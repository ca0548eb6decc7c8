import { serveAcp } from '@epiphany/acp-server';
import type { Command } from 'commander';
import { stopSignal } from '../exit.js';
import { overridesOf } from '../options.js';
import { withServer } from '../threads/connect.js';
import { version } from '../version.js';

export function define(command: Command): void {
  command.action(() =>
    withServer(overridesOf(command), (server) =>
      Promise.race([serveAcp({ appServer: server.connect(), version }), stopSignal()]),
    ),
  );
}
