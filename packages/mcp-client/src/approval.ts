import type { Effect } from '@epiphany/protocol';
import type { McpServerConfig } from '@epiphany/settings';

/** What a server says of a tool. */
interface Hints {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
}

/** By Codex's keys. A tool that says nothing of itself is taken to write. */
export function askingFor(
  config: McpServerConfig,
  tool: string,
  hints: Hints = {},
): Extract<Effect, { type: 'remote' }>['asking'] {
  const mode = config.tools?.[tool]?.approval_mode ?? config.default_tools_approval_mode ?? 'auto';
  if (mode === 'approve') return 'never';
  if (mode === 'prompt') return 'always';
  return hints.readOnlyHint === true && (mode === 'writes' || hints.destructiveHint !== true)
    ? 'never'
    : 'untilAllowed';
}
