import type { ToolSpec } from '@epiphany/model';
import type { StoredImage, ToolCall } from '@epiphany/protocol/internal';
import * as z from 'zod';
import type { TurnContext } from '../turn/turn-context.js';
import { parseArguments } from './arguments.js';

export interface ToolResult {
  output: string;
  images?: StoredImage[];
}

/** What a tool throws becomes its output, and the turn goes on. */
export interface Tool {
  spec: ToolSpec;
  run(turn: TurnContext, call: ToolCall): Promise<ToolResult>;
}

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
  run(turn: TurnContext, args: z.infer<Schema>): Promise<ToolResult>;
}): Tool {
  const { name, description, input } = definition;
  return {
    spec: { name, description, parameters: parametersOf(input) },
    run: (turn, call) => definition.run(turn, parseArguments(input, call.input)),
  };
}

export const withNotes = (output: string, notes: readonly string[]): string => [output.trimEnd(), ...notes].join('\n');
