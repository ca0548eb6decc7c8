import { isObject } from '@epiphany/protocol';
import * as z from 'zod';

// The lines of a Codex rollout that an import uses, with only the fields that it uses.

/** One of these objects, told by its `type`. A type that is not among them is no error, and gives undefined. */
function oneOf<const Options extends readonly [Typed, ...Typed[]]>(options: Options) {
  const known = new Set<unknown>(options.flatMap((option) => [...option.shape.type.values]));
  const isForeign = (value: unknown): boolean => isObject(value) && 'type' in value && !known.has(value.type);
  return z.preprocess(
    (value) => (isForeign(value) ? undefined : value),
    z.discriminatedUnion('type', options).optional(),
  );
}
type Typed = z.ZodObject<{ type: z.ZodLiteral<string> }>;

const typed = <const Type extends string, Shape extends z.ZodRawShape>(type: Type | Type[], shape: Shape) =>
  z.object({ ...shape, type: z.literal([type].flat() as Type[]) });

const text = z.string();
const optionalText = z.string().nullish();
const time = z.iso.datetime({ offset: true }).transform((value) => new Date(value).toISOString());

const parts = z.array(z.object({ text: optionalText, image_url: optionalText }));
export type Parts = z.infer<typeof parts>;

const responseItem = oneOf([
  typed('message', {
    role: text,
    content: parts,
    phase: z.enum(['commentary', 'final_answer']).optional().catch(undefined),
  }),
  typed('reasoning', { summary: parts }),
  typed('function_call', { call_id: text, name: text, namespace: optionalText, arguments: text }),
  typed('custom_tool_call', { call_id: text, name: text, namespace: optionalText, input: text }),
  typed('local_shell_call', { call_id: optionalText, action: z.unknown() }),
  typed(['function_call_output', 'custom_tool_call_output'], { call_id: optionalText, output: z.union([text, parts]) }),
]);
export type ResponseItem = NonNullable<z.infer<typeof responseItem>>;

const changes = z.record(
  text,
  z.discriminatedUnion('type', [
    typed(['add', 'delete'], { content: text }),
    typed('update', { unified_diff: text, move_path: optionalText }),
  ]),
);
const duration = z.object({ secs: z.number(), nanos: z.number() }).nullish();

// Most things have two names: that of an item of the newer era, and that of an event of the older.
const shown = [
  typed('UserMessage', { id: text, content: parts }),
  typed('user_message', { message: text }),
  typed('AgentMessage', { id: text, content: parts }),
  typed('agent_message', { message: text }),
  typed('CommandExecution', {
    id: text,
    command: z.array(text),
    cwd: text,
    status: text,
    aggregated_output: optionalText,
    exit_code: z.int().nullish(),
    duration,
  }),
  typed('FileChange', { id: text, changes, status: optionalText }),
  typed('patch_apply_end', { call_id: text, changes: changes.default({}), success: z.boolean() }),
  typed('McpToolCall', {
    id: text,
    server: text,
    tool: text,
    arguments: z.unknown(),
    result: z.object({ content: parts }).nullish(),
    error: z.object({ message: text }).nullish(),
    duration,
  }),
  typed(['EnteredReviewMode', 'entered_review_mode'], { turn_id: optionalText, user_facing_hint: optionalText }),
  typed(['ExitedReviewMode', 'exited_review_mode'], {
    review_output: z.object({ overall_explanation: text }).nullish(),
  }),
] as const;

const counts = z.object({
  input_tokens: z.int(),
  output_tokens: z.int(),
  cached_input_tokens: z.int().optional(),
  reasoning_output_tokens: z.int().optional(),
});

const event = z.preprocess(
  (value) => {
    const wrapper = completedItem.safeParse(value).data;
    return wrapper ? { ...wrapper.item, turn_id: wrapper.turn_id } : value;
  },
  oneOf([
    ...shown,
    typed('task_started', { turn_id: optionalText }),
    typed('task_complete', { error: z.object({ message: text }).nullish() }),
    typed('turn_aborted', {}),
    typed('thread_rolled_back', { num_turns: z.int().min(0) }),
    typed('thread_name_updated', { thread_id: optionalText, thread_name: optionalText }),
    typed('token_count', { info: z.object({ total_token_usage: counts, last_token_usage: counts }).nullish() }),
  ]),
);
const completedItem = typed('item_completed', { turn_id: optionalText, item: z.looseObject({}) });
export type CodexEvent = NonNullable<z.infer<typeof event>>;

const sessionMeta = z.object({
  id: z.guid().toLowerCase(),
  timestamp: time,
  cwd: text,
  source: z.union([text, z.looseObject({})]).optional(),
  forked_from_id: optionalText,
  /** The thread's past is the start of another file, which the last UUID in its name stands for. */
  history_base: z.object({ thread_id: text, end_ordinal_exclusive: z.int() }).nullish(),
});
export type SessionMeta = z.infer<typeof sessionMeta>;

const compaction = z.object({ message: text, replacement_history: z.array(responseItem).nullish() });
export type Compaction = z.infer<typeof compaction>;

const place = { timestamp: time, ordinal: z.int().optional() };
const line = oneOf([
  typed('session_meta', { ...place, payload: sessionMeta }),
  typed('turn_context', { ...place, payload: z.object({ cwd: text }) }),
  typed('response_item', { ...place, payload: responseItem }),
  typed('event_msg', { ...place, payload: event }),
  typed('compacted', { ...place, payload: compaction }),
]);
export type CodexLine = NonNullable<z.infer<typeof line>>;

function parseJson<T>(schema: z.ZodType<T>, json: string): T | 'damaged' {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return 'damaged';
  }
}

/** Undefined for a line of a type that an import has no use for. */
export const parseCodexLine = (json: string): CodexLine | undefined | 'damaged' => parseJson(line, json);

const naming = z.object({ id: text, thread_name: text });

/** A line of `session_index.jsonl`. */
export const parseNaming = (json: string): z.infer<typeof naming> | 'damaged' => parseJson(naming, json);

export const textIn = (content: Parts): string => content.flatMap((part) => part.text ?? []).join('\n');
