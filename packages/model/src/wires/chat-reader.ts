import { isObject } from '@epiphany/protocol';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import { type JsonObject, parseObject } from '../json.js';
import type { Answer, Counts, Ending } from './answer.js';
import type { Reader } from './wire.js';

interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
  /** Holds Gemini's thought signature. */
  extra_content?: unknown;
}

interface ContentPart {
  text?: string;
  thinking?: { text?: string }[];
}

interface Delta {
  /** Mistral's reasoning models send a list of parts. */
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  /** As llama.cpp and DeepSeek name it. */
  reasoning_content?: string | null;
  /** As Ollama, LM Studio and vLLM name it. */
  reasoning?: string | null;
  /** OpenRouter's signed or encrypted reasoning, in pieces. */
  reasoning_details?: unknown;
  extra_content?: unknown;
  tool_calls?: CallDelta[] | null;
}

interface Chunk {
  object?: string;
  error?: unknown;
  choices?: { delta?: Delta; finish_reason?: string | null; native_finish_reason?: string | null; error?: unknown }[];
  usage?: {
    prompt_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
    /** As DeepSeek names it. */
    prompt_cache_hit_tokens?: number;
    completion_tokens?: number;
    completion_tokens_details?: { reasoning_tokens?: number } | null;
  } | null;
}

interface Call {
  id?: string;
  name?: string;
  input: string;
  extra?: unknown;
}

const ENDINGS: Record<string, Ending> = {
  ...({
    stop: 'done',
    tool_calls: 'done',
    function_call: 'done',
    length: 'truncated',
    content_filter: 'declined',
  } satisfies Record<ChatCompletion.Choice['finish_reason'], Ending>),
  // Other servers' own words, and those that gateways pass on.
  eos: 'done',
  eos_token: 'done',
  end_turn: 'done',
  stop_sequence: 'done',
  tool_use: 'done',
  max_tokens: 'truncated',
  max_output_tokens: 'truncated',
  pause_turn: 'paused',
  model_length: 'overflow',
  model_context_window_exceeded: 'overflow',
  refusal: 'declined',
  safety: 'declined',
  sensitive: 'declined',
  recitation: 'declined',
  blocklist: 'declined',
  prohibited_content: 'declined',
  spii: 'declined',
  malformed_function_call: 'invalid',
  unexpected_tool_call: 'invalid',
};

/** A text's pieces are joined again, since its signature is of the whole. */
function addDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const key = piece.type === 'reasoning.text' ? 'text' : piece.type === 'reasoning.summary' ? 'summary' : undefined;
  if (!key || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
    details.push({ ...piece });
    return;
  }
  const text = [last[key], piece[key]].filter((part) => typeof part === 'string').join('');
  Object.assign(last, Object.fromEntries(Object.entries(piece).filter(([, value]) => value)), { [key]: text });
}

export function chatReader(answer: Answer): Reader {
  const calls: Call[] = [];
  const callAt = new Map<number | undefined, Call>();
  const details: JsonObject[] = [];
  let extra: unknown;
  let nativeReason: string | null | undefined;
  let reasoningKey: string | undefined;
  let finishReason: string | undefined;
  let counts: Counts | undefined;

  // Reasoning goes back under the key that it came by, if it had one.
  function endThought() {
    if (answer.thought) answer.endThought(reasoningKey ? { [reasoningKey]: answer.thought } : undefined);
  }

  // What only the model can read goes back as it came. That of the calls is kept by their order.
  function sealOpaque() {
    const ofCalls = calls.map((call) => call.extra);
    const opaque = {
      ...(details.length > 0 && { reasoning_details: details }),
      ...(extra != null && { extra_content: extra }),
      ...(ofCalls.some(Boolean) && { call_extras: ofCalls }),
    };
    if (Object.keys(opaque).length > 0) answer.endThought(opaque);
  }

  function readDelta(delta: Delta) {
    if (Array.isArray(delta.reasoning_details))
      for (const piece of delta.reasoning_details.filter(isObject)) addDetail(details, piece);
    extra = delta.extra_content ?? extra;
    const thought = delta.reasoning_content || delta.reasoning;
    if (thought) reasoningKey = delta.reasoning_content ? 'reasoning_content' : 'reasoning';
    answer.think(thought);
    if (Array.isArray(delta.content)) delta.content.forEach(readPart);
    else readText(delta.content || delta.refusal);
    delta.tool_calls?.forEach(readCall);
  }

  function readPart({ text, thinking = [] }: ContentPart) {
    for (const piece of thinking) answer.think(piece.text);
    readText(text);
  }

  function readText(text: string | null | undefined) {
    if (text) endThought();
    answer.text(text);
  }

  // Some servers give every call the same index, or none, so a name with a new id, or after whole arguments, starts a call.
  function readCall({ index, id, function: { name, arguments: input } = {}, extra_content }: CallDelta) {
    let call = callAt.get(index);
    if (!call || (name && call.name && (id ? id !== call.id : input && parseObject(call.input)))) {
      call = { input: '' };
      calls.push(call);
      callAt.set(index, call);
    }
    call.id ||= id ?? undefined;
    call.extra ??= extra_content;
    call.name ||= name ?? undefined;
    if (input != null) call.input += typeof input === 'string' ? input : JSON.stringify(input);
  }

  return {
    read(chunk: Chunk) {
      if (chunk.error || chunk.object === 'error') return answer.fail(chunk);
      const choice = chunk.choices?.[0];
      if (choice?.error) return answer.fail(choice.error);
      nativeReason = choice?.native_finish_reason ?? nativeReason;
      if (choice?.delta) readDelta(choice.delta);
      finishReason = choice?.finish_reason || finishReason;
      if (chunk.usage) counts = countsOf(chunk.usage);
    },
    // Usage follows the finish reason, so only the stream's end completes the answer.
    end(announced) {
      if (!finishReason && !announced) return;
      // Gemini adds its cause after a colon.
      const [reason = 'stop', cause] = finishReason?.toLowerCase().split(/: ?/) ?? [];
      // A gateway may call any ending a plain stop, and tell the truth only in the provider's own word.
      const native = nativeReason?.toLowerCase() ?? '';
      const hidden = ENDINGS[reason] === 'done' && Object.hasOwn(ENDINGS, native);
      const explanation = cause ?? (reason === 'content_filter' ? answer.said || nativeReason : nativeReason);
      endThought();
      sealOpaque();
      answer.endText();
      for (const call of calls) answer.call(call);
      if (hidden) answer.finish(counts, native, ENDINGS);
      else answer.finish(counts, reason, ENDINGS, explanation);
    },
  };
}

const countsOf = (usage: NonNullable<Chunk['usage']>): Counts => ({
  input: usage.prompt_tokens,
  cached: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
  cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
  output: usage.completion_tokens,
  reasoning: usage.completion_tokens_details?.reasoning_tokens,
});
