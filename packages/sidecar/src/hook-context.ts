import type { Memory } from '@epiphany/memory';
import type { Home, ThreadLog } from '@epiphany/rollout';
import type { HostEvent } from './host-event.js';
import type { Whereabouts } from './whereabouts.js';

/** What the handler of one event has. */
export interface HookContext {
  event: HostEvent;
  home: Home;
  where: Whereabouts;
  /** The top of the worktree. */
  root: string;
  projectId: string;
  memory: Memory;
  /** The workspace thread's. */
  log: ThreadLog;
}
