import { messageOf } from '@epiphany/protocol';
import { VERSION } from '@epiphany/settings';
import type { HostTools } from '@epiphany/sidecar';
import { type StateTool, stateTools } from '@epiphany/thread-state';
import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
  type ToolAnnotations,
} from '@modelcontextprotocol/server';

const INSTRUCTIONS =
  "Epiphany keeps this repository's working state (objective, the user's rules, notes, a map of the code, evidence) across conversations and compaction, and has a ranked search of the code and of earlier conversations.";

const ANNOTATIONS: Record<StateTool['effect'], ToolAnnotations> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  // A change is appended to the thread's log as a new revision, and every earlier one can still be read.
  changesState: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  // Any command, which may write to the workspace and, if the config says so, reach the network.
  runsCommands: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
};

const listing = ({ name, description, parameters, effect }: StateTool): Tool => ({
  name,
  description,
  inputSchema: { ...parameters, type: 'object' },
  annotations: ANNOTATIONS[effect],
  // Claude Code would else hide it behind a tool search, where a model does not think of it.
  _meta: { 'anthropic/alwaysLoad': true },
});

/** Calls wait for `prepare`. */
export function createServer(tools: HostTools, prepare: () => Promise<void>): McpServer {
  const mcp = new McpServer({ name: 'epiphany', version: VERSION }, { instructions: INSTRUCTIONS });
  // The tools check their own arguments, more leniently than `registerTool` would and with advice on mending them.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', () => ({ tools: stateTools.map(listing) }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = stateTools.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
    try {
      await prepare();
      const callId = mcpReq._meta?.['claudecode/toolUseId'];
      const text = await tools.call(
        tool,
        params.arguments,
        mcpReq.signal,
        typeof callId === 'string' ? callId : undefined,
      );
      return { content: [{ type: 'text', text }] };
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return mcp;
}
