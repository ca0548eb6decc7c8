import { parametersOf, parseArguments, type Step, serverTool, type Tool, type ToolResult } from '@epiphany/protocol';
import type { Sight } from '@epiphany/rollout';
import type * as z from 'zod';
import type { ModelPaths } from '../model-paths.js';
import type { CheckOptions } from '../checks/checks.js';
import type { Thread } from '../thread.js';

export type Held = Pick<Thread, 'id' | 'log' | 'view' | 'state' | 'checks' | 'project' | 'paths'>;

/** Who calls: the thread's own model, or another agent's, which has a `sight` of the state. */
export interface Caller extends CheckOptions {
  sight?: Sight;
  paths: ModelPaths;
}

/** One of Epiphany's own tools. Our own model and other agents get the same definitions, with origin `model`. */
export interface StateTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  effect: 'reads' | 'changesState' | 'runsCommands';
  /** Validates `args`. A refusal is thrown, with a message that says how to mend the call. */
  prepare(thread: Held, args: unknown, caller: Caller): Step | Promise<Step>;
}

export function define<Schema extends z.ZodObject>(
  definition: Pick<StateTool, 'name' | 'description' | 'effect'> & {
    input: Schema;
    /** In place of the one that `input` gives. */
    parameters?: Record<string, unknown>;
  } & (
      | { run(thread: Held, args: z.infer<Schema>, caller: Caller): Promise<string | ToolResult> }
      | { prepare(thread: Held, args: z.infer<Schema>, caller: Caller): Promise<Step> }
    ),
): StateTool {
  const { name, description, effect, input, parameters = parametersOf(input) } = definition;
  const prepare: StateTool['prepare'] = (thread, given, caller) => {
    const args = parseArguments(input, given);
    if ('prepare' in definition) return definition.prepare(thread, args, caller);
    const run = async (): Promise<ToolResult> => {
      const result = await definition.run(thread, args, caller);
      return typeof result === 'string' ? { output: result } : result;
    };
    return { run };
  };
  return { name, description, effect, parameters, prepare };
}

/** One of those tools, for the thread's own model. */
export const onThread = (thread: Held, tool: StateTool): Tool =>
  serverTool(
    {
      server: 'epiphany',
      tool: tool.name,
      spec: { name: tool.name, description: tool.description, parameters: tool.parameters },
      onlyReads: tool.effect === 'reads',
    },
    (args, { signal }) => tool.prepare(thread, args, { seen: true, signal, paths: thread.paths }),
  );
