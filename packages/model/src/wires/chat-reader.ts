import { DECLINED, type Answer, type Counts } from './answer.js';
import type { Reader } from './wire.js';

interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
}

interface Delta {
  content?: string | null;
  refusal?: string | null;
  /** As llama.cpp and DeepSeek name it. */
  reasoning_content?: string | null;
  /** As Ollama, LM Studio and vLLM name it. */
  reasoning?: string | null;
  tool_calls?: CallDelta[] | null;
}

interface Chunk {
  object?: string;
  error?: unknown;
  choices?: { delta?: Delta; finish_reason?: string | null }[];
  usage?: {
    prompt_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
    completion_tokens?: number;
    completion_tokens_details?: { reasoning_tokens?: number } | null;
  } | null;
}

interface Call {
  id?: string;
  name?: string;
  input: string;
}

export function chatReader(answer: Answer): Reader {
  const calls: Call[] = [];
  const callAt = new Map<number | undefined, Call>();
  let reasoningKey = 'reasoning_content';
  let finishReason: string | undefined;
  let counts: Counts | undefined;

  // Reasoning goes back under the key that it came by.
  function endThought() {
    if (answer.thought) answer.endThought({ [reasoningKey]: answer.thought });
  }

  function readDelta(delta: Delta) {
    const thought = delta.reasoning_content || delta.reasoning;
    if (thought) reasoningKey = delta.reasoning_content ? 'reasoning_content' : 'reasoning';
    answer.think(thought);
    const text = delta.content || delta.refusal;
    if (text) endThought();
    answer.text(text);
    delta.tool_calls?.forEach(readCall);
  }

  // Some servers give every call the same index, or none, so a new id with a name also starts a call.
  function readCall({ index, id, function: { name, arguments: input } = {} }: CallDelta) {
    let call = callAt.get(index);
    if (!call || (name && call.name && id && id !== call.id)) {
      call = { input: '' };
      calls.push(call);
      callAt.set(index, call);
    }
    call.id ||= id ?? undefined;
    call.name ||= name ?? undefined;
    if (input != null) call.input += typeof input === 'string' ? input : JSON.stringify(input);
  }

  return {
    read(chunk: Chunk) {
      if (chunk.error || chunk.object === 'error') return answer.fail(chunk);
      const choice = chunk.choices?.[0];
      if (choice?.delta) readDelta(choice.delta);
      finishReason = choice?.finish_reason || finishReason;
      if (chunk.usage) counts = countsOf(chunk.usage);
    },
    // Usage follows the finish reason, so only the stream's end completes the answer.
    end(announced) {
      if (!finishReason && !announced) return;
      if (finishReason === 'content_filter') return answer.fail(DECLINED);
      endThought();
      answer.endText();
      for (const call of calls) answer.call(call);
      answer.finish(counts, finishReason === 'length');
    },
  };
}

const countsOf = (usage: NonNullable<Chunk['usage']>): Counts => ({
  input: usage.prompt_tokens,
  cached: usage.prompt_tokens_details?.cached_tokens,
  cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
  output: usage.completion_tokens,
  reasoning: usage.completion_tokens_details?.reasoning_tokens,
});
