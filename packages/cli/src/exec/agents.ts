import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { AgentStatus } from '@epiphany/protocol';
import { formatAgent } from '../format/agents.js';
import { printNote } from '../terminal/output.js';

/** Says on stderr when a specialist's status changes. */
export function reportAgents(client: AppServerClient): void {
  const statuses = new Map<string, AgentStatus>();
  client.on('thread/epiphany/agentUpdated', ({ agent }) => {
    if (statuses.get(agent.id) !== agent.status && agent.status !== 'pending') printNote(formatAgent(agent));
    statuses.set(agent.id, agent.status);
  });
}
