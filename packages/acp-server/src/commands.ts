import type { AvailableCommand } from '@agentclientprotocol/sdk';
import type { AppServerClient } from '@epiphany/app-server-protocol';
import { slashCommandIn } from '@epiphany/protocol';

const OWN: AvailableCommand[] = [
  { name: 'plan', description: 'Plan a task, with nothing written', input: { hint: 'task' } },
  { name: 'compact', description: 'Summarise the conversation, to free context', input: { hint: 'what to keep' } },
  {
    name: 'review',
    description: 'Have the uncommitted changes, or others, reviewed',
    input: { hint: 'base BRANCH | commit SHA | text' },
  },
];

/** Ours, and those that the user's files define. One of theirs that has a name of ours goes by its longer one. */
export async function commandsIn(client: AppServerClient, cwd: string): Promise<AvailableCommand[]> {
  // A broken config is reported by the first prompt.
  const { data } = await client.request('workspace/epiphany/commands', { cwd }).catch(() => ({ data: [] }));
  const theirs = data.map(({ name, scope, description, argumentHint }) => ({
    name: OWN.some((own) => own.name === name) ? `${scope}:${name}` : name,
    description,
    input: { hint: argumentHint ?? 'arguments' },
  }));
  return [...OWN, ...theirs];
}

export function commandIn(text: string): { name: string; argument: string } | undefined {
  const { word, argument } = slashCommandIn(text.trim());
  return word ? { name: word.toLowerCase(), argument } : undefined;
}
