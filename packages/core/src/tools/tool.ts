import type { ToolSpec } from '@epiphany/model';
import { EpiphanyError } from '@epiphany/protocol';
import type { StoredImage, ToolCall } from '@epiphany/protocol/internal';
import * as z from 'zod';
import type { TurnContext } from '../turn/turn-context.js';

export interface ToolResult {
  output: string;
  images?: StoredImage[];
}

/** What a tool throws becomes its output, and the turn goes on. */
export interface Tool {
  spec: ToolSpec;
  run(turn: TurnContext, call: ToolCall): Promise<ToolResult>;
}

const MAX_DEPTH = 128;

/** Deep values parse, but would overflow the stack of whatever walks them next. */
export function checkDepth(value: unknown, what: string): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw new EpiphanyError('limitExceeded', `The ${what} are nested more than ${MAX_DEPTH} levels deep.`);
    level = level.flatMap((inner) => (typeof inner === 'object' && inner ? Object.values(inner) : []));
  }
}

export function parseJson(input: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(input.trim() || '{}');
  } catch (error) {
    throw new EpiphanyError('invalidParams', `The arguments are not valid JSON: ${String(error)}`);
  }
  checkDepth(value, 'arguments');
  return value;
}

/** Models send null for what they leave out, and objects, lists and numbers as JSON text. Both are forgiven. */
export function parseArguments<Schema extends z.ZodObject>(schema: Schema, args: unknown): z.infer<Schema> {
  const given = typeof args === 'string' ? parseJson(args) : args;
  const fields = Object.entries(typeof given === 'object' && given ? given : {}).filter(([, value]) => value !== null);
  const mended = fields.map(([key, value]) => {
    const field = Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
    return [key, typeof value === 'string' && field && !z.safeParse(field, value).success ? lenientJson(value) : value];
  });
  const parsed = schema.safeParse(Object.fromEntries(mended));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new EpiphanyError('invalidParams', `Bad arguments. ${problems.join('; ')}`);
}

function lenientJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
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
