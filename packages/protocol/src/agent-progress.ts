import type { AgentStatus } from './agents.js';

// Apart from the schemas, so that the page need not load those.

export const isAtWork = ({ status }: { status: AgentStatus }): boolean =>
  status === 'pending' || status === 'running' || status === 'landing';

/** It has stopped short, and waits for someone to say what becomes of it. */
export const isUnfinished = ({ status }: { status: AgentStatus }): boolean =>
  status === 'parked' || status === 'interrupted' || status === 'failed' || status === 'blocked';

export const succeeded = ({ status }: { status: AgentStatus }): boolean => status === 'landed' || status === 'done';

/** What each call of the parent's does, in a word or two. */
export const AGENT_VERBS = { spawnAgent: 'Start', wait: 'Wait for', sendInput: 'Write to', closeAgent: 'Stop' };
