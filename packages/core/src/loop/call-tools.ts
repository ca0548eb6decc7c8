import {
  clip,
  EpiphanyError,
  isRefusal,
  messageOf,
  type RolloutEntry,
  type Step,
  type Tool,
  type ToolCall,
  type ToolContext,
  type ToolResult,
  type ToolSpec,
  withNotes,
} from '@epiphany/protocol';
import { bytesOfTokens } from '@epiphany/rollout';
import { cutShort, failedCall } from './failed-items.js';
import type { Loop } from './loop.js';
import { perform } from './perform.js';

const MAX_TOGETHER = 8;
const MAX_OUTPUT_TOKENS = 16_000;
/** Room for what a tool says around a command's output. */
const FRAME_LENGTH = 4000;

export async function toolsOf({ callbacks }: Loop): Promise<Tool[]> {
  const tools: Tool[] = [];
  for (const set of callbacks) tools.push(...((await set.tools?.()) ?? []));
  return tools;
}

export const specsOf = (tools: readonly Tool[]): ToolSpec[] =>
  tools.filter(({ unlisted }) => !unlisted).map(({ spec }) => spec);

export const toolContextOf = (loop: Loop): ToolContext => ({
  turnId: loop.turnId,
  cwd: loop.cwd,
  signal: loop.signal,
  // No one result may take more than a quarter of the window.
  outputLimit: bytesOfTokens(Math.min(MAX_OUTPUT_TOKENS, loop.model.window / 4)),
  mask: (text) => loop.mask(text),
  emit: (event) => loop.emit(event),
  completeItem: (item) => loop.log.append({ type: 'item', payload: loop.signal.aborted ? cutShort(item) : item }),
});

/** A call that cannot be worked out still goes past the callbacks, and shows to clients, as one that fails. */
async function stepOf(tools: readonly Tool[], call: ToolCall, context: ToolContext): Promise<Step> {
  const tool = tools.find(({ spec }) => spec.name === call.name);
  if (!tool) {
    const names = specsOf(tools).map(({ name }) => name);
    const output = `There is no tool ${call.name}. The tools are ${names.join(', ')}.`;
    return { run: async () => ({ output }), settle: () => context.completeItem(failedCall(call, output, context)) };
  }
  let isShown = false;
  const completeItem: ToolContext['completeItem'] = (item) => {
    isShown = true;
    return context.completeItem(item);
  };
  try {
    return await tool.prepare(call, { ...context, completeItem });
  } catch (error) {
    if (!isShown) await context.completeItem(failedCall(call, messageOf(error), context));
    return { run: () => Promise.reject(error) };
  }
}

async function resultOf(loop: Loop, tools: readonly Tool[], call: ToolCall, context: ToolContext): Promise<ToolResult> {
  const { outcome, notes } = await perform(loop.callbacks, call, await stepOf(tools, call, context));
  if (outcome.ok) return { ...outcome.result, output: withNotes(outcome.result.output, notes) };
  const { error } = outcome;
  if (error instanceof EpiphanyError && error.code === 'storageFailed') throw error;
  if (isRefusal(error)) return { output: `Not done. ${error.message}` };
  loop.signal.throwIfAborted();
  return { output: withNotes(`Error: ${messageOf(error)}`, notes) };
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
async function callTogether(loop: Loop, tools: readonly Tool[], calls: readonly ToolCall[]): Promise<void> {
  loop.signal.throwIfAborted();
  const context = toolContextOf(loop);
  const outcomes = await Promise.allSettled(
    calls.map(async (call): Promise<RolloutEntry> => {
      const { output, images, file } = await resultOf(loop, tools, call, context);
      const clipped = clip(loop.mask(output), context.outputLimit + FRAME_LENGTH);
      return {
        type: 'history',
        payload: { type: 'tool_output', call_id: call.call_id, output: clipped, images, file },
      };
    }),
  );
  const entries = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  if (entries.length > 0) await loop.log.append(...entries);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  loop.signal.throwIfAborted();
}

/** Runs a response's calls in order, except that neighbours which only read run at the same time. */
export async function callTools(loop: Loop, tools: readonly Tool[], calls: readonly ToolCall[]): Promise<void> {
  const groups: { reads: boolean; calls: ToolCall[] }[] = [];
  for (const call of calls) {
    const reads = calls.length > 1 && (await onlyReads(tools, call));
    const last = groups.at(-1);
    if (reads && last?.reads && last.calls.length < MAX_TOGETHER) last.calls.push(call);
    else groups.push({ reads, calls: [call] });
  }
  for (const group of groups) await callTogether(loop, tools, group.calls);
}
