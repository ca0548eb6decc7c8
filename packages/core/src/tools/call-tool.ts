import { EpiphanyError } from '@epiphany/protocol';
import { clip, messageOf, type ToolCall } from '@epiphany/protocol/internal';
import { bytesOfTokens } from '../rollout/conversation.js';
import type { TurnContext } from '../turn/turn-context.js';
import type { Tool, ToolResult } from './tool.js';

const MAX_OUTPUT_TOKENS = 16_000;
/** Room for what a tool says around a command's output. */
const FRAME_LENGTH = 4000;

/** No one result may take more than a quarter of the window. */
export const outputLimit = (turn: TurnContext): number => bytesOfTokens(Math.min(MAX_OUTPUT_TOKENS, turn.window / 4));

async function resultOf(turn: TurnContext, tools: readonly Tool[], call: ToolCall): Promise<ToolResult> {
  const tool = tools.find(({ spec }) => spec.name === call.name);
  if (!tool)
    return { output: `There is no tool ${call.name}. The tools are ${tools.map(({ spec }) => spec.name).join(', ')}.` };
  try {
    return await tool.run(turn, call);
  } catch (error) {
    if (error instanceof EpiphanyError && error.code === 'storageFailed') throw error;
    if (error instanceof EpiphanyError && error.code === 'notApproved') return { output: `Not done. ${error.message}` };
    turn.signal.throwIfAborted();
    return { output: `Error: ${messageOf(error)}` };
  }
}

/** Runs one call and stores its output. A refusal or a failure is output like any other. */
export async function callTool(turn: TurnContext, tools: readonly Tool[], call: ToolCall): Promise<void> {
  const { output, images } = await resultOf(turn, tools, call);
  const payload = {
    type: 'tool_output',
    call_id: call.call_id,
    output: clip(output, outputLimit(turn) + FRAME_LENGTH),
    images,
  } as const;
  await turn.session.log.append({ type: 'history', payload });
  turn.signal.throwIfAborted();
}
