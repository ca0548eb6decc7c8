import type { Entry, Output, Said } from '../history.js';
import { parseObject } from '../json.js';
import { plainSchema } from '../plain-schema.js';
import type { ModelRequest, Part } from '../port.js';
import { bodyWriter, partsOf, splitOpening, textOf } from './body.js';

/** OpenAI's models refuse `max_tokens`, and many other servers refuse OpenAI's newer options. */
const isOpenAi = (model: string) => /^(?:gpt-\d|o\d)/.test(model);

const write = bodyWriter('messages', encodeEntry);

export function chatBody(request: ModelRequest, history: Entry[]): Buffer {
  const { model, tools, outputSchema, maxOutputTokens } = request;
  const { opening, rest } = splitOpening(history);
  const system = [request.instructions, opening].filter(Boolean).join('\n\n');
  const fields = {
    model,
    stream: true,
    stream_options: { include_usage: true },
    reasoning_effort: request.effort,
    ...(isOpenAi(model)
      ? { prompt_cache_key: request.cacheKey, max_completion_tokens: maxOutputTokens }
      : { max_tokens: maxOutputTokens }),
    ...(outputSchema != null && {
      response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema: outputSchema } },
    }),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description, parameters: plainSchema(parameters) },
      })),
    }),
  };
  return write(fields, rest, system ? [{ role: 'system', content: system }] : []);
}

function encodeEntry(entry: Entry): unknown[] {
  if (entry.role === 'assistant') return [assistantMessage(entry.items)];
  if (entry.role === 'tool') return entry.items.map(toolMessage);
  return [userMessage(partsOf(entry.items))];
}

function userMessage(parts: Part[]): object {
  // Servers without vision may take nothing but a string.
  if (parts.every((part) => part.type === 'text')) return { role: 'user', content: textOf(parts) };
  const content = parts.map((part) =>
    part.type === 'text' ? part : { type: 'image_url', image_url: { url: part.url } },
  );
  return { role: 'user', content };
}

function assistantMessage(items: Said[]): object {
  const reasoning = items.find((item) => item.type === 'reasoning');
  const calls = items
    .filter((item) => item.type === 'tool_call')
    .map(({ callId, name, input }) => ({ id: callId, type: 'function', function: { name, arguments: input } }));
  return {
    role: 'assistant',
    content: textOf(partsOf(items.filter((item) => item.type === 'message'))),
    ...(reasoning && parseObject(reasoning.sealed.data)),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

const toolMessage = ({ callId, output }: Output) => ({ role: 'tool', tool_call_id: callId, content: output });
