import type { McpServerConfig } from '../config/schema.js';

/** What a server says of a tool. */
interface Hints {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
}

/** When the user is asked before a tool is called: never, until they allow the tool, or at each call. */
export type Asking = 'never' | 'untilAllowed' | 'always';

/** By Codex's keys. A tool that says nothing of itself is taken to write. */
export function askingFor(config: McpServerConfig, tool: string, hints: Hints = {}): Asking {
  const mode = config.tools?.[tool]?.approval_mode ?? config.default_tools_approval_mode ?? 'auto';
  if (mode === 'approve') return 'never';
  if (mode === 'prompt') return 'always';
  return hints.readOnlyHint === true && (mode === 'writes' || hints.destructiveHint !== true)
    ? 'never'
    : 'untilAllowed';
}
