import type { StopReason } from '@anthropic-ai/sdk/resources/messages';
import type { Answer, Counts, Ending } from './answer.js';
import type { Reader } from './wire.js';

interface Usage {
  input_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  output_tokens?: number | null;
  output_tokens_details?: { thinking_tokens?: number } | null;
}

interface Block {
  type?: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  input?: object;
}

interface Event {
  type?: string;
  index?: number;
  error?: unknown;
  message?: { usage?: Usage };
  content_block?: Block;
  delta?: {
    text?: string;
    thinking?: string;
    signature?: string;
    partial_json?: string;
    stop_reason?: string | null;
    stop_details?: { explanation?: string | null } | null;
  };
  usage?: Usage;
}

const ENDINGS: Record<string, Ending> = {
  end_turn: 'done',
  stop_sequence: 'done',
  tool_use: 'done',
  max_tokens: 'truncated',
  pause_turn: 'paused',
  model_context_window_exceeded: 'overflow',
  refusal: 'declined',
  schema_enforcement_failed: 'invalid',
} satisfies Record<StopReason, Ending>;

export function messagesReader(answer: Answer): Reader {
  const open = new Map<number | undefined, { block: Block; json: string; signature: string }>();
  let usage: Usage = {};
  let stopReason = 'end_turn';
  let explanation: string | null | undefined;

  function startBlock({ index, content_block: block = {} }: Event) {
    open.set(index, { block, json: '', signature: block.signature ?? '' });
    answer.text(block.text);
    answer.think(block.thinking);
  }

  function readDelta({ index, delta = {} }: Event) {
    answer.text(delta.text);
    answer.think(delta.thinking);
    const current = open.get(index);
    if (!current) return;
    current.json += delta.partial_json ?? '';
    current.signature += delta.signature ?? '';
  }

  function stopBlock({ index }: Event) {
    const { block = {}, json, signature } = open.get(index) ?? {};
    open.delete(index);
    if (block.type === 'text') answer.endText();
    if (block.type === 'thinking') answer.endThought({ type: 'thinking', thinking: answer.thought, signature });
    if (block.type === 'redacted_thinking') answer.endThought(block);
    if (block.type === 'tool_use') {
      const given = Object.keys(block.input ?? {}).length > 0 ? block.input : '';
      answer.call({ id: block.id, name: block.name, input: json || given });
    }
  }

  // Counts are running totals, and null where they have not changed.
  function count(update: Usage = {}) {
    usage = { ...usage, ...Object.fromEntries(Object.entries(update).filter(([, value]) => value !== null)) };
  }

  return {
    read(event: Event) {
      switch (event.type) {
        case 'content_block_delta':
          return readDelta(event);
        case 'content_block_start':
          return startBlock(event);
        case 'content_block_stop':
          return stopBlock(event);
        case 'message_start':
          return count(event.message?.usage);
        case 'message_delta':
          stopReason = event.delta?.stop_reason ?? stopReason;
          explanation ??= event.delta?.stop_details?.explanation;
          return count(event.usage);
        case 'message_stop':
          return answer.finish(countsOf(usage), stopReason, ENDINGS, explanation);
        default:
          if (event.error) answer.fail(event);
      }
    },
  };
}

function countsOf(usage: Usage): Counts {
  const cached = usage.cache_read_input_tokens ?? 0;
  const cacheWrite = usage.cache_creation_input_tokens ?? 0;
  return {
    // Here alone, the input count leaves out what the cache took or gave.
    input: (usage.input_tokens ?? 0) + cached + cacheWrite,
    cached,
    cacheWrite,
    output: usage.output_tokens,
    reasoning: usage.output_tokens_details?.thinking_tokens,
  };
}
