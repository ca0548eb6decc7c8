import {
  type AgentStatus,
  type AgentTask,
  defineTool,
  isAtWork,
  messageOf,
  type ThreadItem,
  type Tool,
  type ToolContext,
  type ToolResult,
} from '@epiphany/protocol';
import { v7 as newId } from 'uuid';
import * as z from 'zod';
import type { Crew } from './crew.js';
import { hear, waitFor } from './hear.js';
import { headline } from './report.js';
import { findTask, requireTask } from './tasks.js';

type Item = Extract<ThreadItem, { type: 'collabAgentToolCall' }>;

const WAIT_MS = { usual: 10 * 60_000, most: 60 * 60_000 };

const CODEX_STATUSES: Record<AgentStatus, Item['agentsStates'][string]['status']> = {
  pending: 'pendingInit',
  running: 'running',
  landing: 'running',
  landed: 'completed',
  done: 'completed',
  parked: 'errored',
  interrupted: 'interrupted',
  failed: 'errored',
  blocked: 'errored',
  discarded: 'shutdown',
};

/** Runs a call between the two halves of the item that clients see for it. */
async function shown(
  crew: Crew,
  context: ToolContext,
  { tool, names, prompt, model }: { tool: Item['tool']; names: string[]; prompt?: string; model?: string | undefined },
  run: () => Promise<string>,
): Promise<ToolResult> {
  const { parent } = crew;
  const id = newId();
  const itemOf = (status: Item['status']): Item => {
    const tasks = names.flatMap((name): AgentTask | [] => findTask(parent.view, name) ?? []);
    const stateOf = (task: AgentTask): Item['agentsStates'][string] => ({
      status: CODEX_STATUSES[task.status],
      message: isAtWork(task) ? null : (task.reason ?? task.answer ?? null),
    });
    return {
      type: 'collabAgentToolCall',
      id,
      tool,
      status,
      senderThreadId: parent.id,
      receiverThreadIds: tasks.map((task) => task.id),
      receiverNames: names.map((name) => findTask(parent.view, name)?.name ?? name),
      prompt: prompt === undefined ? null : context.mask(prompt),
      model: tool === 'spawnAgent' ? (model ?? parent.settings.model ?? null) : null,
      reasoningEffort: tool === 'spawnAgent' ? (parent.settings.effort ?? null) : null,
      agentsStates: Object.fromEntries(tasks.map((task) => [task.id, stateOf(task)])),
    };
  };
  crew.gate.parentRests();
  context.emit({ type: 'itemStarted', turnId: context.turnId, item: itemOf('inProgress') });
  const output = await run().catch(async (error: unknown) => {
    await context.completeItem({ ...itemOf('failed'), reason: context.mask(messageOf(error)) });
    throw error;
  });
  await context.completeItem(itemOf('completed'));
  return { output };
}

const spawningInput = z.object({
  task_name: z.string(),
  message: z.string(),
  agent_type: z
    .string()
    .optional()
    .describe('worker (default), explorer (read-only), verifier (tests your changes), mapper'),
  depends_on: z.array(z.string()).optional().describe('Earlier tasks that must finish first'),
  model: z.string().optional(),
});
const waitingInput = z.object({ targets: z.array(z.string()).optional(), timeout_ms: z.number().optional() });
const sendingInput = z.object({ target: z.string(), message: z.string() });
const closingInput = z.object({ target: z.string() });

/** The tools by which a thread's model directs its specialists. Their names are those that models know from Codex. */
export function agentTools(crew: Crew): Tool[] {
  const { parent } = crew;
  const startedAt = performance.now();
  const spawn = defineTool({
    name: 'spawn_agent',
    description:
      "Give a task to an agent that works in parallel. Use it for sizeable, independent parts, not small jobs. It sees none of this conversation: put all it needs in message. A worker edits its own copy, which is merged in only if the rules' checks pass.",
    input: spawningInput,
    run: ({ task_name: name, message, agent_type: role, depends_on: dependsOn, model }, context) =>
      shown(crew, context, { tool: 'spawnAgent', names: [name], prompt: message, model }, async () => {
        const task = await crew.spawn({ name, message, role: role || undefined, dependsOn, model: model || undefined });
        return isAtWork(task)
          ? `"${name}" is under way. You get its result from wait_agent, or before your turn ends.`
          : headline(task);
      }),
  });
  const wait = defineTool({
    name: 'wait_agent',
    description: 'Wait until the named tasks, or all, have ended. Returns their answers and diffs.',
    input: waitingInput,
    run({ targets, timeout_ms: timeoutMs = WAIT_MS.usual }, context) {
      const ids = targets?.length
        ? [...new Set(targets.map((target) => requireTask(parent.view, target).id))]
        : undefined;
      const waited = ids ?? [...parent.view.agents.values()].flatMap(({ id, heard }) => (heard ? [] : id));
      return shown(crew, context, { tool: 'wait', names: waited }, async () => {
        await waitFor(crew, ids, context.signal, Math.min(Math.max(timeoutMs, 0), WAIT_MS.most));
        const reports = await hear(parent, waited, context.outputLimit);
        if (!waited.some((id) => isAtWork(requireTask(parent.view, id))))
          return reports || 'No task is at work, and you have had every result.';
        // The time also keeps a patient model from passing for one that is in a loop.
        return `${reports}\n\nThis turn has run for ${Math.round((performance.now() - startedAt) / 1000)} s.`;
      });
    },
  });
  const send = defineTool({
    name: 'send_message',
    description: 'Steer a running task, or give one that has ended more to do.',
    input: sendingInput,
    run: ({ target, message }, context) =>
      shown(crew, context, { tool: 'sendInput', names: [target], prompt: message }, async () => {
        await crew.act(target, 'steer', message);
        return 'Sent.';
      }),
  });
  const interrupt = defineTool({
    name: 'interrupt_agent',
    description: 'Stop a task. Its work is kept, and not merged.',
    input: closingInput,
    run: ({ target }, context) =>
      shown(crew, context, { tool: 'closeAgent', names: [target] }, async () => {
        if (isAtWork(requireTask(parent.view, target))) await crew.act(target, 'stop', undefined, 'Its parent');
        return hear(parent, [requireTask(parent.view, target).id], context.outputLimit);
      }),
  });
  return [spawn, wait, send, interrupt];
}
