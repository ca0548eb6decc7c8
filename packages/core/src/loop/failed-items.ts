import { clip, type ThreadItem, type ToolCall, type ToolContext } from '@epiphany/protocol';
import { v7 as newId } from 'uuid';

const SHOWN_INPUT = 2000;

/** The item of a call that never got as far as one of its own. */
export const failedCall = ({ name, input }: ToolCall, reason: string, context: ToolContext): ThreadItem => ({
  type: 'mcpToolCall',
  id: newId(),
  server: 'epiphany',
  tool: name,
  status: 'failed',
  arguments: { input: clip(context.mask(input), SHOWN_INPUT) },
  result: null,
  error: { message: clip(context.mask(reason), context.outputLimit) },
  durationMs: null,
});

/** An item that ends while its turn is being stopped has not failed, and was not declined. */
export function cutShort(item: ThreadItem): ThreadItem {
  if (item.type === 'fileChange' && item.status !== 'completed') return { ...item, stopped: true, reason: undefined };
  return 'status' in item && item.status !== 'completed' ? { ...item, stopped: true } : item;
}
