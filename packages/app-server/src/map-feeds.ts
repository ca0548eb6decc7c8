import { isDeepStrictEqual } from 'node:util';
import type { Notification } from '@epiphany/app-server-protocol';
import { messageOf } from '@epiphany/protocol';
import { showMap, type Workspace } from '@epiphany/thread-state';
import type { Connection } from './connection.js';

type MapStatus = Notification<'workspace/epiphany/mapUpdated'>;

export async function mapStatusOf(workspace: Workspace): Promise<MapStatus> {
  try {
    return { cwd: workspace.root, map: await showMap(workspace), mapError: null };
  } catch (error) {
    return { cwd: workspace.root, map: null, mapError: messageOf(error) };
  }
}

/** Tells clients when a workspace's map, or the code under it, changes. */
export class MapFeeds {
  readonly #following = new WeakMap<Connection, Set<Workspace>>();

  async follow(client: Connection, workspace: Workspace): Promise<MapStatus> {
    let told = await mapStatusOf(workspace);
    const followed = this.#following.get(client) ?? new Set();
    if (followed.has(workspace) || client.closed) return told;
    this.#following.set(client, followed.add(workspace));
    let looking = Promise.resolve();
    const look = async (): Promise<void> => {
      const status = await mapStatusOf(workspace);
      if (isDeepStrictEqual(status, told)) return;
      told = status;
      client.notify('workspace/epiphany/mapUpdated', status);
    };
    const stopListening = workspace.changes.listen(() => {
      looking = looking.then(look);
    });
    client.onClose.add(stopListening);
    return told;
  }
}
