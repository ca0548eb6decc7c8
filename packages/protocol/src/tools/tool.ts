import * as z from 'zod';
import type { ThreadEvent } from '../events.js';
import type { HistoryItem, StoredImage, ToolCall } from '../history.js';
import type { ThreadItem } from '../items.js';
import { parseArguments } from './arguments.js';
import type { Adjustment, Effect } from './effect.js';

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. Some servers get only its plain part, so validate the arguments yourself. */
  parameters: object;
  /** A Lark grammar for raw input, used where the model takes one. Elsewhere the same text is the `input` argument. */
  freeform?: { grammar: string };
}

export interface ToolResult {
  output: string;
  images?: StoredImage[];
  /** For clients. The model has it in the output. */
  structured?: unknown;
  /** The version of a file that the model knows from this call; if `from`, only while it knows that one. */
  file?: Extract<HistoryItem, { type: 'tool_output' }>['file'];
  /** Present if a command came to its own end. `output` is all that it printed, as far as that is kept. */
  ended?: { exitCode: number; output: string };
  /** The absolute paths of the files that it showed a part of, if its effect could not name them. */
  found?: string[];
}

/** What came of a call. */
export type Outcome = { ok: true; result: ToolResult } | { ok: false; error: unknown };

/** All that a tool gets of the turn. */
export interface ToolContext {
  turnId: string;
  cwd: string;
  signal: AbortSignal;
  /** How long an output may be. */
  outputLimit: number;
  /** Hides the secrets in a text. The loop does it for every output. */
  mask(text: string): string;
  /** Tells clients of what is not stored: an item's start, a delta, a warning. */
  emit(event: ThreadEvent): void;
  completeItem(item: ThreadItem): Promise<void>;
}

/** A call that has been worked out. Nothing has been done yet, so that a callback can still refuse it. */
export interface Step {
  effect?: Effect;
  /** The item that clients see for it. */
  itemId?: string;
  run(adjustment: Adjustment): Promise<ToolResult>;
  /** Hears what came of it, a refusal too, once the callbacks have. */
  settle?(outcome: Outcome): Promise<void>;
  /** Another try, which goes through the callbacks anew. If they refuse it, `result` stands, with `ifRefused` and the reason. */
  retry?(result: ToolResult): Promise<{ step: Step; ifRefused: string } | undefined>;
}

/** What a tool throws becomes its output, and the turn goes on. */
export interface Tool {
  spec: ToolSpec;
  /** It is not offered, but runs if it is called: a history can show a model the tools of another. */
  unlisted?: boolean;
  /** Whether this call changes nothing, and so may run beside others that do not. */
  onlyReads?(call: ToolCall): boolean | Promise<boolean>;
  prepare(call: ToolCall, context: ToolContext): Step | Promise<Step>;
}

const parametersBySchema = new WeakMap<z.ZodObject, Record<string, unknown>>();

/** A schema as models and other agents get it. Tools are defined anew for each turn, so it is made once. */
export function parametersOf(schema: z.ZodObject): Record<string, unknown> {
  const known = parametersBySchema.get(schema);
  if (known) return known;
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  parametersBySchema.set(schema, parameters);
  return parameters;
}

/** A tool whose arguments a schema checks. One with no effect on files or processes needs only `run`. */
export function defineTool<Schema extends z.ZodObject>(
  definition: {
    name: string;
    description: string;
    input: Schema;
    onlyReads?(args: z.infer<Schema>): boolean | Promise<boolean>;
  } & (
    | { run(args: z.infer<Schema>, context: ToolContext): Promise<ToolResult> }
    | { prepare(args: z.infer<Schema>, context: ToolContext): Step | Promise<Step> }
  ),
): Tool {
  const { name, description, input } = definition;
  return {
    spec: { name, description, parameters: parametersOf(input) },
    onlyReads: (call) => definition.onlyReads?.(parseArguments(input, call.input)) ?? false,
    prepare(call, context) {
      const args = parseArguments(input, call.input);
      return 'prepare' in definition ? definition.prepare(args, context) : { run: () => definition.run(args, context) };
    },
  };
}

export const withNotes = (output: string, notes: readonly string[]): string =>
  notes.length > 0 ? [output.trimEnd(), ...notes].join('\n') : output;
