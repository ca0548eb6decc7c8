import type { Agents } from '@epiphany/agents';
import type { Harness } from '@epiphany/core';
import type { Connection } from './connection.js';
import type { UserHooks } from './extensions/user-hooks.js';
import type { LiveThreads } from './live-threads.js';
import type { MapFeeds } from './map-feeds.js';
import type { Recent } from './recent.js';

/** What the handlers of one server share. */
export interface Services {
  harness: Harness;
  hooks: UserHooks;
  agents: Agents;
  live: LiveThreads;
  maps: MapFeeds;
  recent: Recent;
  connections: ReadonlySet<Connection>;
  /** Where a thread starts if its client does not say. */
  cwd: string;
  /** The client may reach no folder but `cwd`. */
  confined: boolean;
}
