import {
  type Adjustment,
  type Callbacks,
  EpiphanyError,
  isRefusal,
  type Outcome,
  type Step,
  type ToolCall,
  type ToolUse,
} from '@epiphany/protocol';
import { v7 as newId } from 'uuid';

export interface Performed {
  outcome: Outcome;
  /** What callbacks add to the output. */
  notes: string[];
}

/** Takes a step past the callbacks, runs it unless one refuses, and tells them what came of it. */
export async function perform(
  callbacks: readonly Callbacks[],
  call: Pick<ToolCall, 'name' | 'input'>,
  step: Step,
): Promise<Performed> {
  const use: ToolUse = { name: call.name, input: call.input, itemId: step.itemId ?? newId(), effect: step.effect };
  const passed: Callbacks[] = [];
  let outcome: Outcome;
  try {
    let adjustment: Adjustment = {};
    for (const set of callbacks) {
      const { refusal, ...more } = (await set.beforeTool?.(use)) ?? {};
      if (refusal) throw new EpiphanyError('notApproved', refusal);
      adjustment = { ...adjustment, ...more };
      passed.push(set);
    }
    outcome = { ok: true, result: await step.run(adjustment) };
  } catch (error) {
    outcome = { ok: false, error };
  }
  const notes: string[] = [];
  try {
    for (const set of passed) notes.push(...((await set.afterTool?.(use, outcome)) ?? []));
  } finally {
    await step.settle?.(outcome);
  }

  const retry = outcome.ok && (await step.retry?.(outcome.result));
  if (!retry) return { outcome, notes };
  const again = await perform(callbacks, call, retry.step);
  if (again.outcome.ok || !isRefusal(again.outcome.error)) return { ...again, notes: [...notes, ...again.notes] };
  return { outcome, notes: [...notes, `${retry.ifRefused} ${again.outcome.error.message}`] };
}
