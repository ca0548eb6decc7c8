import type { ToolSpec } from '@epiphany/model';
import type { StoredImage, ToolCall } from '@epiphany/protocol/internal';
import * as z from 'zod';
import type { TurnContext } from '../turn/turn-context.js';
import { parseArguments } from './arguments.js';

export interface ToolResult {
  output: string;
  images?: StoredImage[];
  /** For clients. The model has it in the output. */
  structured?: unknown;
  /** The version of a file that the model knows from this call. */
  file?: { path: string; version: string };
}

/** What a tool throws becomes its output, and the turn goes on. */
export interface Tool {
  spec: ToolSpec;
  /** It is not offered, but runs if it is called: a history can show a model the tools of another. */
  unlisted?: boolean;
  /** Whether this call changes nothing, and so may run beside others that do not. */
  onlyReads?(call: ToolCall): boolean | Promise<boolean>;
  run(turn: TurnContext, call: ToolCall): Promise<ToolResult>;
}

export const specsOf = (tools: readonly Tool[]): ToolSpec[] =>
  tools.filter(({ unlisted }) => !unlisted).map(({ spec }) => spec);

/** A schema as models and other agents get it. */
export function parametersOf(schema: z.ZodObject): Record<string, unknown> {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  return parameters;
}

export function defineTool<Schema extends z.ZodObject>(definition: {
  name: string;
  description: string;
  input: Schema;
  onlyReads?(args: z.infer<Schema>): boolean | Promise<boolean>;
  run(turn: TurnContext, args: z.infer<Schema>): Promise<ToolResult>;
}): Tool {
  const { name, description, input } = definition;
  return {
    onlyReads: (call) => definition.onlyReads?.(parseArguments(input, call.input)) ?? false,
    spec: { name, description, parameters: parametersOf(input) },
    run: (turn, call) => definition.run(turn, parseArguments(input, call.input)),
  };
}

export const withNotes = (output: string, notes: readonly string[]): string => [output.trimEnd(), ...notes].join('\n');
