import { AppServer } from '@epiphany/app-server';
import { AppServerClient } from '@epiphany/app-server-protocol';
import type { Command } from 'commander';
import { overridesOf } from '../options.js';
import { version } from '../version.js';

/** Runs `work` as the only client of an app-server in this process, which ends with it. */
export async function withClient<T>(command: Command, work: (client: AppServerClient) => Promise<T>): Promise<T> {
  const server = new AppServer({ overrides: overridesOf(command) });
  try {
    const client = new AppServerClient(server.connect());
    await client.initialize({ name: 'epiphany', version });
    return await work(client);
  } finally {
    await server.close();
  }
}
