import { serveAcp } from '@epiphany/acp-server';
import { AppServer } from '@epiphany/app-server';
import type { Command } from 'commander';
import { stopSignal } from '../exit.js';
import { overridesOf } from '../options.js';
import { version } from '../version.js';

export function define(command: Command): void {
  command.action(async () => {
    const server = new AppServer({ overrides: overridesOf(command) });
    try {
      await Promise.race([serveAcp({ appServer: server.connect(), version }), stopSignal()]);
    } finally {
      await server.close();
    }
  });
}
