import type { ToolSpec } from '@epiphany/model';
import { clip, messageOf } from '@epiphany/protocol/internal';
import { v7 as newId } from 'uuid';
import type { TurnContext } from '../turn/turn-context.js';
import { parseInput } from './arguments.js';
import { outputLimit } from './call-tool.js';
import type { Tool, ToolResult } from './tool.js';

/** Stops waiting at an interrupt. The work goes on, since other threads may share it. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** A tool whose calls clients see as `mcpToolCall` items: one of an MCP server's, or one of Epiphany's own. */
export function serverTool(
  server: string,
  tool: string,
  { name, description, parameters }: ToolSpec,
  run: (turn: TurnContext, args: unknown, itemId: string) => Promise<ToolResult>,
): Tool {
  return {
    spec: { name, description, parameters },
    async run(turn, call) {
      const args = parseInput(call.input);
      const item = {
        type: 'mcpToolCall',
        id: newId(),
        server,
        tool,
        arguments: args,
        result: null,
        error: null,
      } as const;
      const start = Date.now();
      turn.startItem({ ...item, status: 'inProgress', durationMs: null });
      try {
        const result = await run(turn, args, item.id);
        const content = [{ type: 'text', text: clip(turn.session.masks.mask(result.output), outputLimit(turn)) }];
        // Masking or clipping could break its shape, so it goes only where the text needed neither.
        const structuredContent = content[0]?.text === result.output ? result.structured : undefined;
        await turn.completeItem({
          ...item,
          status: 'completed',
          result: { content, ...(structuredContent !== undefined && { structuredContent }) },
          durationMs: Date.now() - start,
        });
        return result;
      } catch (error) {
        const message = clip(turn.session.masks.mask(messageOf(error)), outputLimit(turn));
        await turn.completeItem({ ...item, status: 'failed', error: { message }, durationMs: Date.now() - start });
        throw error;
      }
    },
  };
}
