import { EpiphanyError } from '@epiphany/protocol';
import { clip, messageOf, type RolloutEntry, type ToolCall } from '@epiphany/protocol/internal';
import { bytesOfTokens } from '../rollout/conversation.js';
import { aboutMask } from '../secrets/refusals.js';
import type { TurnContext } from '../turn/turn-context.js';
import { specsOf, type Tool, type ToolResult } from './tool.js';

const MAX_TOGETHER = 8;
const MAX_OUTPUT_TOKENS = 16_000;
/** Room for what a tool says around a command's output. */
const FRAME_LENGTH = 4000;

/** No one result may take more than a quarter of the window. */
export const outputLimit = (turn: TurnContext): number => bytesOfTokens(Math.min(MAX_OUTPUT_TOKENS, turn.window / 4));

async function resultOf(turn: TurnContext, tools: readonly Tool[], call: ToolCall): Promise<ToolResult> {
  const tool = tools.find(({ spec }) => spec.name === call.name);
  if (!tool)
    return {
      output: `There is no tool ${call.name}. The tools are ${specsOf(tools)
        .map(({ name }) => name)
        .join(', ')}.`,
    };
  try {
    return await tool.run(turn, call);
  } catch (error) {
    if (error instanceof EpiphanyError && error.code === 'storageFailed') throw error;
    if (error instanceof EpiphanyError && error.code === 'notApproved') return { output: `Not done. ${error.message}` };
    turn.signal.throwIfAborted();
    // An edit cannot find lines that it quotes with a mask in them.
    const mask = turn.session.masks.usedIn(call.input);
    return { output: `Error: ${messageOf(error)}${mask ? `\n${aboutMask(mask)}` : ''}` };
  }
}

async function onlyReads(tools: readonly Tool[], call: ToolCall): Promise<boolean> {
  try {
    return (await tools.find(({ spec }) => spec.name === call.name)?.onlyReads?.(call)) ?? false;
  } catch {
    // Its arguments are wrong, which running it will report.
    return false;
  }
}

/** Runs calls at the same time, and stores their outputs in order. A refusal or a failure is output like any other. */
async function callTogether(turn: TurnContext, tools: readonly Tool[], calls: readonly ToolCall[]): Promise<void> {
  turn.signal.throwIfAborted();
  const outcomes = await Promise.allSettled(
    calls.map(async (call): Promise<RolloutEntry> => {
      const { output, images, file } = await resultOf(turn, tools, call);
      const clipped = clip(turn.session.masks.mask(output), outputLimit(turn) + FRAME_LENGTH);
      return {
        type: 'history',
        payload: { type: 'tool_output', call_id: call.call_id, output: clipped, images, file },
      };
    }),
  );
  const entries = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  if (entries.length > 0) await turn.session.log.append(...entries);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  turn.signal.throwIfAborted();
}

/** Runs a response's calls in order, except that neighbours which only read run at the same time. */
export async function callTools(turn: TurnContext, tools: readonly Tool[], calls: readonly ToolCall[]): Promise<void> {
  const groups: { reads: boolean; calls: ToolCall[] }[] = [];
  for (const call of calls) {
    const reads = calls.length > 1 && (await onlyReads(tools, call));
    const last = groups.at(-1);
    if (reads && last?.reads && last.calls.length < MAX_TOGETHER) last.calls.push(call);
    else groups.push({ reads, calls: [call] });
  }
  for (const group of groups) await callTogether(turn, tools, group.calls);
}
