import type { EpiphanyThreadState } from '@epiphany/protocol';
import { useScope } from '../data/scope.js';

const nothing: EpiphanyThreadState = { revision: 0 };

/** With no `threadId` the state is the workspace's map, which is only read here. */
export function usePlan(): { state: EpiphanyThreadState; threadId?: string } {
  const { state = nothing, thread } = useScope();
  return { state, threadId: thread?.id };
}
