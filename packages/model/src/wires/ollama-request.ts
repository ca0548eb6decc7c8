import type { Entry, Said, Target } from '../history.js';
import { parseObject, wellFormedJson } from '../json.js';
import { plainSchema } from '../plain-schema.js';
import type { ModelRequest, Part } from '../port.js';
import { functionTools, partsOf, saidIn, splitSystem, textOf } from './body.js';

/** Ollama's own default is 4,096 tokens on most machines, of which the tools and instructions take half. */
export const OLLAMA_WINDOW = 32_768;

const THINKING: Record<string, boolean | string> = { none: false, minimal: 'low', low: 'low', medium: 'medium' };

export function ollamaBody(request: ModelRequest, history: Entry[], { options }: Target): Buffer {
  const { model, tools, effort } = request;
  const { system, rest } = splitSystem(request.instructions, history);
  const messages = rest.flatMap((entry, index) => encodeEntry(entry, rest[index - 1]));
  const fields = {
    model,
    stream: true,
    // Without these, the oldest messages are dropped in silence: before the answer, and during it.
    truncate: false,
    shift: false,
    options: { num_ctx: request.contextWindow ?? OLLAMA_WINDOW, num_predict: request.maxOutputTokens },
    think: effort && options?.has('reasoning') ? (THINKING[effort] ?? 'high') : undefined,
    format: request.outputSchema ?? undefined,
    ...(tools.length > 0 && {
      tools: functionTools(tools, plainSchema),
    }),
    messages: system.length > 0 ? [{ role: 'system', content: system.join('\n\n') }, ...messages] : messages,
  };
  return Buffer.from(wellFormedJson(fields));
}

const callsIn = (items: Entry['items']) => items.flatMap((item) => (item.type === 'tool_call' ? [item] : []));

function encodeEntry(entry: Entry, previous: Entry | undefined): object[] {
  if (entry.role === 'assistant') return [assistantMessage(entry.items)];
  if (entry.role !== 'tool') return [userMessage(partsOf(entry.items))];
  const calls = callsIn(previous?.items ?? []);
  return entry.items.map(({ callId, output }, index) => ({
    role: 'tool',
    tool_call_id: callId,
    tool_name: calls[index]?.name,
    content: output,
  }));
}

function userMessage(parts: Part[]): object {
  const images = parts.flatMap((part) => (part.type === 'image' ? [part.url.replace(/^data:[^,]*,/, '')] : []));
  return { role: 'user', content: textOf(parts), ...(images.length > 0 && { images }) };
}

function assistantMessage(items: Said[]): object {
  const reasoning = items.find((item) => item.type === 'reasoning');
  const calls = callsIn(items).map(({ callId, name, input }) => ({
    id: callId,
    function: { name, arguments: parseObject(input) },
  }));
  return {
    role: 'assistant',
    content: saidIn(items),
    ...(reasoning && parseObject(reasoning.sealed.data)),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}
