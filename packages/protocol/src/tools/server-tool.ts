import { clip } from '../text.js';
import { messageOf } from '../unknown.js';
import { parseInput } from './arguments.js';
import type { Outcome, Step, Tool, ToolContext, ToolSpec } from './tool.js';

/** A tool whose calls clients see as `mcpToolCall` items: one of an MCP server's, or one of Epiphany's own. */
export function serverTool(
  { server, tool, spec, onlyReads }: { server: string; tool: string; spec: ToolSpec; onlyReads: boolean },
  prepare: (args: unknown, context: ToolContext) => Step | Promise<Step>,
): Tool {
  return {
    spec,
    onlyReads: () => onlyReads,
    async prepare(call, context) {
      const args = parseInput(call.input);
      const item = {
        type: 'mcpToolCall',
        id: crypto.randomUUID(),
        server,
        tool,
        arguments: args,
        result: null,
        error: null,
      } as const;
      const start = Date.now();
      const shown = (text: string): string => clip(context.mask(text), context.outputLimit);
      const settle = (outcome: Outcome): Promise<void> => {
        const ended = { ...item, durationMs: Date.now() - start };
        if (!outcome.ok)
          return context.completeItem({
            ...ended,
            status: 'failed',
            error: { message: shown(messageOf(outcome.error)) },
          });
        const { output, structured } = outcome.result;
        const text = shown(output);
        // Masking or clipping could break its shape, so it goes only where the text needed neither.
        const whole = text === output && structured !== undefined && { structuredContent: structured };
        return context.completeItem({
          ...ended,
          status: 'completed',
          result: { content: [{ type: 'text', text }], ...whole },
        });
      };
      context.emit({
        type: 'itemStarted',
        turnId: context.turnId,
        item: { ...item, status: 'inProgress', durationMs: null },
      });
      try {
        return { ...(await prepare(args, context)), itemId: item.id, settle };
      } catch (error) {
        await settle({ ok: false, error });
        throw error;
      }
    },
  };
}
