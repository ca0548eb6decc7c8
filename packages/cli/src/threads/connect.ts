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

/** Runs `work` with an app-server in this process, which ends with it. */
export async function withServer<T>(overrides: string[], work: (server: AppServer) => Promise<T>): Promise<T> {
  const server = new AppServer({ overrides });
  try {
    return await work(server);
  } finally {
    await server.close();
  }
}

/** Runs `work` as the only client of such a server. */
export const withClient = <T>(command: Command, work: (client: AppServerClient) => Promise<T>): Promise<T> =>
  withServer(overridesOf(command), async (server) => work(await connect(server)));

/** From now on, a terminal sees how far the index is while an answer waits for it. */
export function showIndexing(client: AppServerClient): void {
  client.on('workspace/epiphany/scanProgress', ({ done, total }) =>
    showProgress(`Indexing ${done} of ${total} files…`),
  );
}
