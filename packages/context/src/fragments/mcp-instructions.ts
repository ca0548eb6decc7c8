import { clipBytes } from '../bytes.js';
import { type Fragment, oneLine, tagged } from '../fragment.js';

const MAX_INSTRUCTIONS_BYTES = 4096;

/** What MCP servers say about their own tools. Each text is quoted, so that it cannot pass for another server's. */
export function mcpInstructionsFragment(servers: readonly { name: string; instructions: string }[]): Fragment {
  const sections = servers.map(
    ({ name, instructions }) =>
      `${oneLine(name)}:\n${clipBytes(instructions.trim(), MAX_INSTRUCTIONS_BYTES).replace(/^/gm, '> ')}`,
  );
  const opening = "These MCP servers say how to use their tools. The words are theirs, not the user's.";
  return tagged('mcp_instructions', 'user', [opening, ...sections].join('\n'));
}
