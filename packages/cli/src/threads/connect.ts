import { AppServer } from '@epiphany/app-server';
import { AppServerClient } from '@epiphany/app-server-protocol';
import type { Command } from 'commander';
import { overridesOf } from '../options.js';
import { showProgress } from '../terminal/output.js';
import { version } from '../version.js';

export async function connect(server: AppServer): Promise<AppServerClient> {
  const client = new AppServerClient(server.connect());
  await client.initialize({ name: 'epiphany', version });
  return client;
}

/** Runs `work` as the only client of an app-server in this process, which ends with it. */
export async function withClient<T>(command: Command, work: (client: AppServerClient) => Promise<T>): Promise<T> {
  const server = new AppServer({ overrides: overridesOf(command) });
  try {
    return await work(await connect(server));
  } finally {
    await server.close();
  }
}

/** From now on, a terminal sees how far the index is while an answer waits for it. */
export function showIndexing(client: AppServerClient): void {
  client.on('workspace/epiphany/scanProgress', ({ done, total }) =>
    showProgress(`Indexing ${done} of ${total} files…`),
  );
}
